"""Plotly charts of games, each with its data."""
