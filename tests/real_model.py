"""The `small_model` fixture: the path of a real, very small chat model, made once and cached."""

import os
from pathlib import Path

import platformdirs
import pytest
from filelock import FileLock

SMALL = "HuggingFaceTB/SmolLM2-135M-Instruct"


@pytest.fixture(scope="session")
def small_model():
    folder = Path(os.environ.get("EVERWHILE_CACHE") or platformdirs.user_cache_dir("everwhile"))
    path = folder / "test-models" / "smollm2-135m.gguf"
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_suffix(".lock")):
        if not path.exists():
            _make(path)
    return path


def _make(path):
    import httpx2

    from tests.make_model import make_model

    try:
        make_model(SMALL, path)
    except (OSError, httpx2.HTTPError) as error:
        if os.environ.get("CI"):
            raise
        pytest.skip(f"{SMALL} could not be fetched: {error}")
