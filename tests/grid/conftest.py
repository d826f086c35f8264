from pathlib import Path

import pytest

from diedrop.files import read_text
from diedrop.grid import Grid, load_grid


@pytest.fixture(scope="session")
def cases():
    return Path(__file__).parent / "cases"


@pytest.fixture(scope="session")
def drill(cases):
    return load_grid(cases / "drill.yaml")


@pytest.fixture(scope="session")
def drill_text(cases):
    return (cases / "drill.yaml").read_text(encoding="utf-8")


@pytest.fixture(scope="session")
def grid_of():
    return lambda text: read_text(text, Grid, "mine.yaml")
