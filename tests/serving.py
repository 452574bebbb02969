"""The real server, on a free loopback port, in a thread of this process. It sees each test's CALTROP_HOME."""

import contextlib
import threading
from typing import NamedTuple

from caltrop.web import server
from caltrop.web.access import Access


class Served(NamedTuple):
    url: str
    access: Access


@contextlib.contextmanager
def serving(shared=False):
    with server.listen(server.LOOPBACK, 0) as listener:
        access = Access(f"http://{server.LOOPBACK}:{listener.getsockname()[1]}", shared)
        running = server.server(access)
        thread = threading.Thread(target=running.run, args=[[listener]], daemon=True)
        thread.start()
        try:
            yield Served(access.origin, access)
        finally:
            running.should_exit = True
            thread.join()
