"""The research notebook, and the study's parts of the console. Only the notebook loads pandas."""

from typing import Any


def __getattr__(name: str) -> Any:
    if name != "Research":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from storydec.ui.research.page import Research

    return Research
