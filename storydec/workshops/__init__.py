"""Workshops: the plans of lessons, their files and their decks."""
