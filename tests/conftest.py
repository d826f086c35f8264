import os

import pytest
from hypothesis import HealthCheck, settings

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=50, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def shared_home(tmp_path_factory):
    """Keeps fixtures wider than one test out of the real user folders too."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DIEDROP_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("DIEDROP_HOME", str(folder))
    return folder
