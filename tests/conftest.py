import os
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, settings

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=50, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def new_home(tmp_path_factory):
    """Makes user folders that share one cache of landings, so that the whole run learns each table once."""
    base = tmp_path_factory.getbasetemp()
    landings = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "landings"
    landings.mkdir(exist_ok=True)

    def make():
        folder = tmp_path_factory.mktemp("home")
        (folder / "cache").mkdir()
        with suppress(OSError):  # Windows may not allow a link, which costs only time
            (folder / "cache" / "landings").symlink_to(landings, target_is_directory=True)
        return folder

    return make


@pytest.fixture(autouse=True, scope="session")
def shared_home(new_home):
    """Keeps fixtures wider than one test out of the real user folders too."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DIEDROP_HOME", str(new_home()))
        yield


@pytest.fixture(autouse=True)
def home(new_home, monkeypatch):
    folder = new_home()
    monkeypatch.setenv("DIEDROP_HOME", str(folder))
    return folder
