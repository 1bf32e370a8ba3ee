"""What a browser may say to a kernel: only what works the widgets that our own page has made."""

import json
import struct
from typing import Any

from jupyter_server.services.kernels.connection.base import deserialize_binary_message, deserialize_msg_from_ws_v1

BINARY_PROTOCOL = "v1.kernel.websocket.jupyter.org"
_ALWAYS = {"comm_msg", "comm_close", "comm_info_request", "kernel_info_request"}
_WIDGET_STATES = "jupyter.widget.control"


def is_allowed(message: str | bytes, protocol: str | None) -> bool:
    """Voilà's own filter also lets a browser restart its kernel, and make objects of any widget class in it."""
    try:
        header, content = _opened(message, protocol)
        if header["msg_type"] == "comm_open":
            return bool((json.loads(content) if protocol else content)["target_name"] == _WIDGET_STATES)
        return header["msg_type"] in _ALWAYS
    except (ValueError, LookupError, TypeError, RecursionError, struct.error):
        return False


def _opened(message: str | bytes, protocol: str | None) -> tuple[Any, Any]:
    if protocol == BINARY_PROTOCOL:
        # The reader would loop for as many parts as the message claims to have.
        if not isinstance(message, bytes) or 8 * int.from_bytes(message[:8], "little") > min(len(message), 8192):
            raise ValueError
        _, parts = deserialize_msg_from_ws_v1(message)  # type: ignore[no-untyped-call]
        return json.loads(parts[0]), parts[3]
    if isinstance(message, str):
        whole = json.loads(message)
    elif 4 * int.from_bytes(message[:4]) > min(len(message), 4096):
        raise ValueError
    else:
        whole = deserialize_binary_message(message)  # type: ignore[no-untyped-call]
    return whole["header"], whole["content"]
