"""The tests of this folder run in each of the three engines, under `make test-engines`."""

import pytest
from drivers import NAMES, started


@pytest.fixture(scope="session", params=NAMES)
def running(request):
    with started(request.param) as engine:
        yield engine


@pytest.fixture
def engine(running):
    """An engine with nothing saved. The test fails if a page throws an error."""
    yield running
    faults = running.run("try { localStorage.clear() } catch {} return window.faults ?? []")
    assert faults == []
