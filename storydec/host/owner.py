"""Whose lessons a kernel may see. The server says so in the kernel's environment, which no URL can reach."""

import os

from storydec.errors import StoryDecError

OWNER_VARIABLE = "HTTP_X_STORYDEC_TEACHER"
EVERYONE = "*"
"""The holder of this computer's own key, who sees the whole database. No teacher can have this name."""
NOBODY = "?"
"""A kernel that no page has claimed."""


def kernel_owner() -> str | None:
    """The `owner` for `Lessons`. Outside the server, as in JupyterLab, there is none."""
    name = os.environ.get(OWNER_VARIABLE, EVERYONE)
    if name == NOBODY:
        raise StoryDecError("server.failed")
    return None if name == EVERYONE else name
