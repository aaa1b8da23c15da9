import pytest

from everwhile.testing import Player
from tests.disremembered.city import City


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
