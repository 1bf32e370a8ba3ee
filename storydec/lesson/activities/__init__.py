"""What devices do in a lesson besides playing. Each module here brings its own records and requests."""

import pkgutil
from importlib import import_module


def register() -> None:
    """A log can be read only once every kind of record is known."""
    for module in pkgutil.iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
