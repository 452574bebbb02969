"""Runs work that may be long, so that it can be watched and stopped and holds nobody up.

Each job has a thread. Once a job has proved long it takes turns with the other long ones, and rests while any new
job is running. Both happen in `progress`, which also ends a job that nobody is waiting for.
"""

import asyncio
import concurrent.futures
import json
import math
import threading
import time
from collections.abc import AsyncIterator, Callable
from typing import Any, Generic, TypeVar

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import StreamingResponse

from caltrop.errors import BadInput
from caltrop.odds.reckon import Progress
from caltrop.web.pages import OUR_FAULT

T = TypeVar("T")
LONG, ROUGH_AFTER = 0.4, 1.0  # Seconds.
LOOK_EVERY, REST = 0.1, 0.005
MOST_LONG = 8

_jobs: "list[Job[Any]]" = []  # The long job nearest the front has its turn.
_lock = threading.Lock()


class Dropped(Exception):
    """Nobody is waiting for this work any more."""


class Job(Generic[T]):
    def __init__(self, work: Callable[[Progress], T]) -> None:
        self.doing, self.done = "Working", 0.0
        self._began, self._long, self._dropped = time.monotonic(), False, False
        future = concurrent.futures.Future[T]()
        future.set_running_or_notify_cancel()
        self._result = asyncio.wrap_future(future)
        with _lock:
            _jobs.append(self)
        threading.Thread(target=self._run, args=(work, future), name="caltrop-job", daemon=True).start()

    async def finished(self, within: float = LOOK_EVERY) -> bool:
        await asyncio.wait([self._result], timeout=within)
        return self._result.done()

    def result(self) -> T:
        return self._result.result()

    def drop(self) -> None:
        self._dropped = True
        self._result.add_done_callback(lambda result: result.exception())  # Or asyncio would log it as unread.

    def _run(self, work: Callable[[Progress], T], future: "concurrent.futures.Future[T]") -> None:
        try:
            future.set_result(work(self._progress))
        except Exception as error:
            future.set_exception(error)
        finally:
            with _lock:
                _jobs.remove(self)

    def _progress(self, doing: str, done: float) -> None:
        self.doing, self.done = doing, done
        if time.monotonic() - self._began > LONG:
            self._go_to_the_back()
            # The wait is bounded, so that a job which never reports cannot stall the others.
            patience = time.monotonic() + MOST_LONG * LOOK_EVERY
            while not (self._dropped or self._has_turn() or time.monotonic() > patience):
                time.sleep(REST)
        if self._dropped:
            raise Dropped

    def _go_to_the_back(self) -> None:
        with _lock:
            if not self._long and sum(job._long for job in _jobs) >= MOST_LONG:
                raise HTTPException(429, f"Caltrop is already at work on {MOST_LONG} long questions. Ask again soon.")
            self._long = True
            _jobs.sort(key=lambda job: job is self)

    def _has_turn(self) -> bool:
        with _lock:
            fresh = any(time.monotonic() - job._began < LONG for job in _jobs)
            return not fresh and next(job for job in _jobs if job._long) is self


async def run(request: Request, work: Callable[[Progress], T]) -> T:
    """The work's result. The work stops if the caller hangs up."""
    job = Job(work)
    try:
        while not await job.finished():
            if await request.is_disconnected():
                raise HTTPException(408, "The caller hung up.")
        return job.result()
    finally:
        job.drop()


async def if_quick(work: Callable[[Progress], T], seconds: float = 0.25) -> T | None:
    """Lets a page arrive with its answer in it, and leaves a slow answer to `stream`."""
    job = Job(work)
    try:
        return job.result() if await job.finished(seconds) else None
    finally:
        job.drop()


def stream(
    work: Callable[[Progress], str],
    rough: Callable[[Progress], str] | None = None,
    drafts: list[str] | None = None,
) -> StreamingResponse:
    """For a `data-live` element: lines of JSON with the progress, then the HTML or the refusal.

    If the work is far from done after a while, the quicker `rough` gives HTML to show meanwhile. Work that has
    HTML of its own to show on the way puts it in `drafts`.
    """

    async def lines() -> AsyncIterator[str]:
        job, rough_at = Job(work), time.monotonic() + ROUGH_AFTER
        try:
            while not await job.finished():
                if rough and time.monotonic() > rough_at and job.done < 0.5:
                    rough_at = math.inf
                    if draft := await if_quick(rough, 2 * ROUGH_AFTER):
                        yield _line(doing=job.doing, done=job.done, html=draft)
                while drafts:
                    yield _line(doing=job.doing, done=job.done, html=drafts.pop(0))
                yield _line(doing=job.doing, done=job.done)
            yield _line(html=job.result())
        except BadInput as error:
            yield _line(error=str(error), option=error.option)
        except HTTPException as error:
            yield _line(error=error.detail)
        except Exception:
            yield _line(error=OUR_FAULT)
            raise
        finally:
            job.drop()

    return StreamingResponse(lines(), media_type="application/x-ndjson")


def _line(**fields: object) -> str:
    return json.dumps(fields) + "\n"
