"""The notebooks' pages. Each is loaded when it is first named, so that one page does not pay for the others."""

from importlib import import_module
from typing import Any

__all__ = ["Console", "Debrief", "Research", "Review", "Studio", "Table"]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{name.lower()}"), name)
