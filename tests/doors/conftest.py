import pytest

from tests.served import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    data = tmp_path_factory.mktemp("data")
    with Server(
        data, "--no-rate-limits", cors_origins="https://example.org", hosts="play.example.org"
    ) as server:
        server.data = data
        yield server
