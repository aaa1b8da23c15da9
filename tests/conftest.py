import os
import tempfile

from hypothesis import HealthCheck, settings

pytest_plugins = ["tests.real_model"]

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# No test may find the developer's own model, keys or spending.
_config = tempfile.TemporaryDirectory()
for _name in list(os.environ):
    if _name.startswith("EVERWHILE_MODEL") or _name.endswith("_API_KEY"):
        del os.environ[_name]
os.environ["EVERWHILE_CONFIG"] = _config.name


def pytest_unconfigure():
    _config.cleanup()


def pytest_addoption(parser):
    text = "run Disremembered's rules in the sandbox too, and compare their events"
    parser.addoption("--sandbox-all", action="store_true", help=text)
