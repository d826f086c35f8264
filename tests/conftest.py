import os
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, settings

from diedrop.files.folders import cache_folder, landings_folder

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

    unlinked = set()

    def make():
        folder = tmp_path_factory.mktemp("home")
        (folder / "cache").mkdir()
        if not linked(folder / "cache" / "landings", landings):
            unlinked.add(folder / "cache")
        return folder

    def shared():  # stands in for the link, though not in child processes
        return landings if cache_folder() in unlinked else landings_folder()

    with pytest.MonkeyPatch.context() as patch:
        for module in ("lab.landing_cache", "files.protection"):
            patch.setattr(f"diedrop.{module}.landings_folder", shared)
        yield make


def linked(path, target):
    """Windows may not allow a link, and Wine only pretends to make one."""
    with suppress(OSError):
        path.symlink_to(target, target_is_directory=target.is_dir())
    return path.is_symlink()


@pytest.fixture
def link():
    """Makes a symbolic link, or skips the rest of the test."""
    return lambda path, target: linked(path, target) or pytest.skip("no symbolic links here")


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
