from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    text = "run Disremembered's rules in the sandbox too, and compare their events"
    parser.addoption("--sandbox-all", action="store_true", help=text)
