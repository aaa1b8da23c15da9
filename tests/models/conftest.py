import pytest

from everwhile.models import retrying


@pytest.fixture(autouse=True)
def own_config(tmp_path, monkeypatch):
    monkeypatch.setenv("EVERWHILE_CONFIG", str(tmp_path / "config"))
    monkeypatch.setattr(retrying, "FIRST_PAUSE", 0)
    return tmp_path / "config"


@pytest.fixture
def anyio_backend():
    return "asyncio"
