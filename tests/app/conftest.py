import pytest

from tests.app.driver import Driver


@pytest.fixture
def driver(tmp_path, monkeypatch):
    """The app with no screen open yet, and tmp_path as its working folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("diedrop.app.designer.live_wins.AT_ONCE", False)
    driver = Driver()
    yield driver
    driver.app.background.wait()
