"""What differs on Windows. Elsewhere its refusal to move an open file is acted out."""

import os
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from diedrop.cli import expanded, run
from diedrop.errors import DiedropError
from diedrop.files import atomic, atomic_write
from diedrop.lab import simulate
from diedrop.lab.throwers import neural_net

BATCH = "simulate sword.yaml --throws 50 --defence 0 --workers 1 --seed 1 --csv rows.csv"
windows = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows, or .ci/windows")


@pytest.fixture
def hold(monkeypatch):
    """Opens a file as another program would. Closing it lets go."""
    held = []

    def refusing(move):
        def checked(self, target):
            if any(not file.closed and Path(target).resolve() == Path(file.name).resolve() for file in held):
                raise PermissionError(13, "Access is denied")
            return move(self, target)

        return checked

    def opened(name):
        held.append(Path(name).open("rb"))  # noqa: SIM115
        return held[-1]

    if sys.platform != "win32":
        monkeypatch.setattr(atomic, "ON_WINDOWS", True)
        monkeypatch.setattr(Path, "rename", refusing(Path.rename))
        monkeypatch.setattr(Path, "replace", refusing(Path.replace))
    monkeypatch.setattr(atomic, "PATIENCE", 0.05)
    yield opened
    for file in held:
        file.close()


def test_a_save_waits_for_a_scanner_to_let_go(sword, hold, monkeypatch):
    monkeypatch.setattr(atomic, "PATIENCE", 60)
    threading.Timer(0.2, hold("sword.yaml").close).start()
    atomic_write("sword.yaml", "new")
    assert Path("sword.yaml").read_text() == "new"


def test_a_csv_that_is_open_is_refused_before_the_batch(sword, diedrop, hold, monkeypatch):
    diedrop(BATCH)
    hold("rows.csv")
    monkeypatch.delattr(simulate, "simulate_all")
    assert "rows.csv: it is open in another program" in diedrop(BATCH, status=1)


def test_a_csv_that_is_opened_during_the_batch_costs_nothing(sword, diedrop, hold, monkeypatch, capsys):
    report, rows = diedrop(BATCH), Path("rows.csv").read_bytes()
    Path("rows.csv").write_text("old")
    throw = simulate.simulate_all
    monkeypatch.setattr(simulate, "simulate_all", lambda *given: hold("rows.csv") and throw(*given))
    assert run([*BATCH.split(), "--force"]) == 1
    printed = capsys.readouterr()
    assert printed.out == report
    assert "open in another program" in printed.err and "rows-2.csv" in printed.err
    assert (Path("rows.csv").read_text(), Path("rows-2.csv").read_bytes()) == ("old", rows)


@pytest.mark.parametrize("name", ["Sword: big.yaml", "why?.yaml", "CON.yaml"])
def test_a_name_that_windows_forbids_leaves_nothing(tmp_path, monkeypatch, name):
    monkeypatch.setattr(atomic, "ON_WINDOWS", True)
    with pytest.raises(DiedropError, match="Windows allows no"):
        atomic_write(tmp_path / name, "text")
    assert not any(tmp_path.iterdir())


def test_wildcards_and_the_home_folder_are_filled_in(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    for name in ("a1.yaml", "a[1].yaml"):
        Path(name).touch()
    assert expanded(["*.yaml", "a[1].*"]) == ["a1.yaml", "a[1].yaml", "a[1].yaml"]
    assert list(map(Path, expanded(["~/a?.yaml", "~"]))) == [tmp_path / "a1.yaml", tmp_path]
    assert expanded(plain := ["~draft.yaml", "damage=SUM*2", "a[1].yaml", "$HOME"]) == plain


@windows
def test_the_command_expands_wildcards_and_redirects_any_script(sword):
    shutil.copy("sword.yaml", "Меч.yaml")
    plain = {name: value for name, value in os.environ.items() if name not in ("PYTHONUTF8", "PYTHONIOENCODING")}
    done = subprocess.run([sys.executable, "-m", "diedrop", "check", "*.yaml"], capture_output=True, env=plain)
    assert "sword.yaml: ok" in done.stdout.decode() and "Меч.yaml: ok" in done.stdout.decode()


@pytest.mark.skipif(sys.platform == "darwin", reason="numpy uses Apple's BLAS, which has no such setting")
def test_the_blas_is_found_so_that_its_threads_can_be_limited():
    assert neural_net._pools().select(user_api="blas").info()
