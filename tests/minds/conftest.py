import pytest

from tests.minds.troupe import folder_of


@pytest.fixture
def hamlet(tmp_path):
    return folder_of(tmp_path)
