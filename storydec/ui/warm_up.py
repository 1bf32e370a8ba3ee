"""Imported by the server's spare kernel while nobody waits, so that a page's first chart is quick."""

import plotly.graph_objects as go

from storydec.bots import STYLES
from storydec.lesson import Lessons
from storydec.reports.prestige import prestige_chart

__all__ = ["STYLES", "Lessons", "prestige_chart"]

# Plotly loads each part of a figure when it is first used.
go.Figure([go.Scatter(), go.Bar()]).to_json()
