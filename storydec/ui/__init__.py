"""The notebooks' pages, and the parts that they are built from.

Each is loaded when it is first named, so that one page does not pay for the others.
"""

from importlib import import_module
from typing import Any

_MODULES = {
    "Console": "console",
    "Debrief": "debrief",
    "DecisionLog": "decision_log",
    "GameBoard": "board",
    "Research": "research",
    "Review": "review",
    "Slides": "slides",
    "Studio": "studio",
    "Table": "table",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
