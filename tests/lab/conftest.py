import json
from pathlib import Path

import pytest

from diedrop.cli import run
from diedrop.grid import load_grid

SWORD = """\
# A test sword
name: Sword
techniques:
  T: {name: Thrust, cost: 0, damage: SUM + 2}  # the quick one
  C: {name: Chop, cost: 4, damage: SUM + 10}
  S: {name: Sidearm, cost: 2, damage: 2, bonus: true}
  B: {name: Blowback, damage: DICE, hazard: true}
layout: |
  . . . . .
  . . . . .
  . S T S .
  . T C . .
  . . T B .
  . . . . .
  . . . . .
  . . . . .
"""


@pytest.fixture
def sword(tmp_path, monkeypatch):
    """A grid that is also the file sword.yaml, in the folder that commands run in."""
    monkeypatch.chdir(tmp_path)
    Path("sword.yaml").write_text(SWORD, encoding="utf-8")
    return load_grid("sword.yaml")


@pytest.fixture
def diedrop(sword, capsys):
    """Runs a command line. Gives what it printed, read as JSON if it is that; or, if it must fail, its error."""

    def command(line, *more, status=0):
        found = run([*line.split(), *more])
        out, err = capsys.readouterr()
        assert found == status, err
        return err if status else json.loads(out) if "--json" in line else out

    return command
