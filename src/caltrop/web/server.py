"""Listens, and serves the app."""

import contextlib
import gc
import os
import socket
import sys
from ipaddress import IPv4Address

import ifaddr
import uvicorn

from caltrop.errors import BadInput
from caltrop.web.access import Access
from caltrop.web.app import create_app

LOOPBACK, EVERY_NETWORK = "127.0.0.1", "0.0.0.0"
USUAL_PORT = 8257  # Tried first, so that bookmarks last from one evening to the next.
GIL_SLICE = 0.0005  # Seconds. At Python's 5 ms, each step of a quick request would wait that long behind a slow one.
GC_AFTER = 50_000  # New objects. At Python's usual few, a move on a crowded map often waits for a full collection.


def listen(host: str, port: int | None) -> socket.socket:
    if port is None:
        with contextlib.suppress(BadInput):
            return listen(host, USUAL_PORT)
    try:
        listener = socket.create_server((host, port or 0))
    except OSError as error:
        why = os.strerror(error.errno or 0).lower()
        raise BadInput(f"Port {port} cannot be used: {why}. Give another, or leave out --port.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Or a reply's body waits 40 ms behind its head.
    return listener


def network_addresses() -> list[str]:
    """This machine's addresses, with the likeliest home network first and those of VPNs and containers after it."""
    found = [IPv4Address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4]
    usable = [str(address) for address in found if not (address.is_loopback or address.is_link_local)]
    return sorted(usable, key=lambda text: (not text.startswith("192.168."), not text.startswith("10."))) or [LOOPBACK]


def server(access: Access) -> uvicorn.Server:
    """Start it with `.run([listener])`. It keeps no access log, which would hold the secret links."""
    sys.setswitchinterval(GIL_SLICE)
    gc.set_threshold(GC_AFTER)
    app = create_app(access)
    config = uvicorn.Config(
        app,
        log_level="warning",
        access_log=False,
        server_header=False,
        proxy_headers=False,
        timeout_graceful_shutdown=1,
    )
    running = uvicorn.Server(config)
    app.state.room.closing = lambda: running.should_exit  # Or open screens would hold up Ctrl+C.
    return running
