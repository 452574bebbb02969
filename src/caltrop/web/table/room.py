"""The games that are open, which of them the players see, and the streams that keep each screen up to date."""

import asyncio
import contextlib
import json
import threading
import time
from collections.abc import AsyncIterator, Callable
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import StreamingResponse

from caltrop.table.table import Table
from caltrop.web.pages import OUR_FAULT
from caltrop.web.table.screens import Screen, gm_screen, player_screen

MOST_OPEN = 16
LOOK_EVERY = 0.5  # Seconds, for changes that another process makes.
PING_EVERY = 15  # Counted from the last message, so that a secret command does not shift it.
Look = Callable[[], Screen | None]  # None ends the stream.


class OpenGame:
    """Draws each screen once a revision, however many are watching."""

    def __init__(self, id: str) -> None:
        self.table, self.lock = Table(id), threading.Lock()
        self._drawn: dict[bool, tuple[tuple[int, str], Screen]] = {}

    def screen(self, gm: bool) -> Screen:
        with self.lock:
            about = self.table.journal.about()
            now = (about.revision, about.title)
            if gm not in self._drawn or self._drawn[gm][0] != now:
                self._drawn[gm] = (
                    now,
                    gm_screen(self.table.gm_view()) if gm else player_screen(self.table.player_view()),
                )
            return self._drawn[gm][1]


class Room:
    def __init__(self) -> None:
        self.on_show: str | None = None  # The ID of the players' game. Blank once the GM has hidden it.
        self.closing: Callable[[], bool] = lambda: False
        self._open: dict[str, OpenGame] = {}
        self._lock = threading.Lock()
        self._watchers: set[asyncio.Event] = set()

    def game(self, id: str) -> OpenGame:
        with self._lock:
            self._open[id] = self._open.pop(id) if id in self._open else OpenGame(id)
            if len(self._open) > MOST_OPEN:
                del self._open[next(iter(self._open))]
            return self._open[id]

    def changed(self) -> None:
        """Call it on the event loop. Without it, screens follow within `LOOK_EVERY`."""
        for watcher in self._watchers:
            watcher.set()

    def stream(self, request: Request, look: Look) -> StreamingResponse:
        """Server-sent events: the whole screen, and then whatever differs from the last one sent."""
        headers = {"Cache-Control": "no-store"}
        return StreamingResponse(self._events(request, look), media_type="text/event-stream", headers=headers)

    async def _events(self, request: Request, look: Look) -> AsyncIterator[str]:
        sent, spoke, woken = Screen({}, {}), time.monotonic(), asyncio.Event()
        self._watchers.add(woken)
        try:
            while not (self.closing() or await request.is_disconnected()):
                woken.clear()
                if (screen := await run_in_threadpool(look)) is None:
                    return
                if screen != sent:
                    yield f"data: {json.dumps(difference(sent, screen))}\n\n"
                    sent, spoke = screen, time.monotonic()
                ping_in = spoke + PING_EVERY - time.monotonic()
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(woken.wait(), min(LOOK_EVERY, ping_in))
                if time.monotonic() >= spoke + PING_EVERY:
                    yield "event: ping\ndata:\n\n"
                    spoke += PING_EVERY
        except Exception:
            yield f"event: fault\ndata: {OUR_FAULT}\n\n"
            raise
        finally:
            self._watchers.remove(woken)


def difference(old: Screen, new: Screen) -> dict[str, Any]:
    """A part that changed is sent as a list, in which a number stands for the element that had that place before."""
    parts: dict[str, list[str | int]] = {name: [] for name in old.parts if name not in new.parts}
    for name, elements in new.parts.items():
        if elements != old.parts.get(name):
            places = {element: place for place, element in enumerate(old.parts.get(name, []))}
            parts[name] = [places.pop(element, element) for element in elements]
    data = {key: value for key, value in new.data.items() if key not in old.data or old.data[key] != value}
    return {"parts": parts, "data": data}


def room_of(request: Request) -> Room:
    room: Room = request.app.state.room
    return room
