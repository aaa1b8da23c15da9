import pytest

from tests.village.tarry import Tarry


@pytest.fixture
def village():
    return Tarry()


@pytest.fixture
def ada(village):
    return village.join("ada")


@pytest.fixture
def bo(village):
    return village.join("bo")


@pytest.fixture
def edited(tmp_path):
    """Gives a village with some YAML laid over it."""

    def village(yaml, **settings):
        (tmp_path / "world.yaml").write_text(f"extends: village\n{yaml}", "utf-8")
        return Tarry(tmp_path, **settings)

    return village
