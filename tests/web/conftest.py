import pytest
from starlette.testclient import TestClient

from caltrop.web.app import create_app


@pytest.fixture
def client():
    """The app, unshared and in this process, as a browser's tab sees it."""
    with TestClient(create_app(), base_url="http://127.0.0.1", headers={"Accept": "text/html"}) as client:
        yield client
