import pytest

from everwhile.testing import Player
from tests.disremembered.city import City
from tests.disremembered.twins import Twin


@pytest.fixture(autouse=True)
def same_events_in_the_sandbox(request, monkeypatch):
    differences = []
    if request.config.getoption("--sandbox-all") or request.path.name == "test_random_play.py":
        monkeypatch.setattr(Twin, "differences", differences)
    yield
    for entry, in_process, sandboxed in differences:
        assert sandboxed.decode() == in_process.decode(), entry


@pytest.fixture
def city() -> City:
    return City()


@pytest.fixture
def wren(city: City) -> Player:
    return city.join("wren")


@pytest.fixture
def tom(city: City) -> Player:
    return city.join("tom")


@pytest.fixture
def ada(city: City) -> Player:
    """An admin."""
    return city.admin("ada")
