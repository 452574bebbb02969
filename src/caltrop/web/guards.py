"""Keeps other web sites, and on a shared network other people, from driving the app."""

import ipaddress
import re
from urllib.parse import quote

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from caltrop.web.access import Access, same_key
from caltrop.web.pages import refusal

MOST_BODY, MOST_UPLOAD = 2**20, 64 * 2**20
UPLOAD = "/upload"  # A route whose path ends in this may take MOST_UPLOAD.
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Frame-Options": "DENY",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


class Guards:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self.app, self.access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        request = HTTPConnection(scope)
        stop = self._stop(request)
        if stop and scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await (stop or self.app)(scope, _limited(receive, _most_bytes(request)), send_with_headers)

    def _stop(self, request: HTTPConnection) -> Response | None:
        """The answer to a request that must not reach the app."""
        access = self.access
        place, key = f"{request.scope['path']}//".split("/")[1:3]
        if not _is_ours(request.headers.get("host", ""), access.shared):
            return refusal(request, 400, "Caltrop does not answer to that name. Use the link that it printed.")
        if place == "gm" and access.shared and same_key(key, access.gm_key):
            return self._admit(request)
        if place == "play" and not same_key(key, access.players_key):
            return refusal(request, 404, "This link is out of date. Ask the GM for the players' link.")
        if _from_another_site(request):
            if not _opens_a_tab(request):
                return refusal(request, 403, "Other web sites cannot use Caltrop.")
            if place != "play":
                return refusal(request, 403, "Another web site sent you here.", onward=_own_address(request))
        if access.shared and place not in ("play", "static") and not self._is_gm(request):
            message = "This needs the GM's secret link, which Caltrop printed when it started."
            return refusal(request, 401, message, headers={"WWW-Authenticate": "Bearer"})
        length = request.headers.get("content-length", "")
        if length.isdecimal() and int(length) > _most_bytes(request):
            return refusal(request, 413, _too_large(_most_bytes(request)))
        return None

    def _admit(self, request: HTTPConnection) -> Response:
        # A redirect would not carry a strict cookie if the link was opened from another site. A refresh does.
        response = Response(media_type="text/html", headers={"Refresh": "0; url=/", "Cache-Control": "no-store"})
        response.set_cookie(_cookie(request), self.access.gm_key, httponly=True, samesite="strict")
        return response

    def _is_gm(self, request: HTTPConnection) -> bool:
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        given = token.strip() if scheme.lower() == "bearer" else request.cookies.get(_cookie(request), "")
        return same_key(given, self.access.gm_key)


def _cookie(request: HTTPConnection) -> str:
    """Browsers share cookies between ports, and two apps may be running."""
    return f"caltrop-gm-{request.headers['host'].rpartition(':')[2]}"


def _is_ours(host: str, shared: bool) -> bool:
    """A site can point its own name at this machine, so no name but localhost is trusted."""
    parts = re.fullmatch(r"(localhost|[0-9.]+)(:[0-9]{1,5})?", host)
    if not parts or parts[1] == "localhost":
        return bool(parts)
    try:
        return ipaddress.IPv4Address(parts[1]).is_loopback or shared
    except ValueError:
        return False


def _from_another_site(request: HTTPConnection) -> bool:
    headers, own = request.headers, f"http://{request.headers['host']}"
    if headers.get("origin", own) != own:
        return True
    if "sec-fetch-site" in headers:
        return headers["sec-fetch-site"] not in ("same-origin", "none")
    # Browsers send no Sec-Fetch headers to a plain address on the local network.
    return not headers.get("referer", f"{own}/").startswith(f"{own}/")


def _opens_a_tab(request: HTTPConnection) -> bool:
    headers = request.headers
    fetched = "origin" in headers or headers.get("sec-fetch-dest", "document") != "document"
    return request.scope.get("method") == "GET" and not fetched


def _own_address(request: HTTPConnection) -> str:
    """With one leading slash, so that it cannot name another host."""
    query = request.scope["query_string"].decode("latin-1")
    return f"/{quote(request.scope['path'].lstrip('/'))}{'?' * bool(query)}{query}"


def _most_bytes(request: HTTPConnection) -> int:
    path = request.scope["path"]
    return MOST_UPLOAD if path.endswith(UPLOAD) and not path.startswith("/play/") else MOST_BODY


def _too_large(most: int) -> str:
    return f"That is too large. Send at most {most // 2**20} MB."


def _limited(receive: Receive, most: int) -> Receive:
    """Counts the bytes as they come, since a body need not state its length."""
    received = 0

    async def receive_within_limit() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if received > most:
            raise HTTPException(413, _too_large(most))
        return message

    return receive_within_limit
