"""The command as a real process: its start, its exit status, Ctrl-C, killed workers and a cluster."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from importlib import import_module
from pathlib import Path

import psutil
import pytest

from diedrop import workers
from diedrop.errors import DiedropError
from diedrop.lab.attacks import PIECE

DIEDROP = [sys.executable, "-m", "diedrop"]
ENDLESS = "simulate sword.yaml --throws 1000000000 --attack 1 --defence 0 --csv rows.csv"
posix = pytest.mark.skipif(os.name != "posix", reason="sends signals")


@pytest.fixture
def start(sword):
    """Starts a process as a terminal would, in a group of its own, and ends it with the test."""
    with ExitStack() as stack:

        def started(*command):
            options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
            process = stack.enter_context(subprocess.Popen(command, start_new_session=True, **options))
            stack.callback(process.kill)
            return process

        # A test run in the background ignores Ctrl-C, and its children would inherit that.
        stack.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.default_int_handler))
        yield started


def until(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return found


def workers_of(process):
    with suppress(psutil.Error):
        return [child for child in psutil.Process(process.pid).children() if "spawn_main" in " ".join(child.cmdline())]
    return []


def rows_are_coming():
    return any(path.stat().st_size > 1000 for path in Path().glob(".rows*"))


def ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def test_help_loads_no_heavy_library():
    code = "import sys, diedrop.cli; diedrop.cli.run(['--help']); print(*sys.modules)"
    words = set(subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split())
    assert {"simulate", "calibrate"} <= words
    assert not {"numpy", "pydantic", "scipy", "pymunk", "matplotlib", "pygame", "rich"} & words


@pytest.mark.parametrize(
    "line", ["simulat", "simulate", "simulate sword.yaml --throws many", "aim sword.yaml --seed -1"]
)
def test_bad_usage_has_its_own_status(diedrop, line):
    assert "Usage: diedrop" in diedrop(line, status=2)


@posix
@pytest.mark.parametrize(("count", "when"), [(1, "throwing"), (2, "throwing"), (2, "starting")])
def test_ctrl_c_leaves_no_worker_no_traceback_and_the_old_file(start, count, when):
    Path("rows.csv").write_text("old")
    process = start(*DIEDROP, *ENDLESS.split(), "--force", f"--workers={count}")
    until(rows_are_coming if when == "throwing" else lambda: len(workers_of(process)) == 2)
    children = workers_of(process)
    os.killpg(process.pid, signal.SIGINT)
    assert (process.communicate(timeout=60), process.returncode) == (("", ""), 130)
    assert len(children) == (count if count > 1 else 0)
    assert all(map(ended, children))
    assert (sorted(path.name for path in Path().iterdir()), Path("rows.csv").read_text()) == (
        ["rows.csv", "sword.yaml"],
        "old",
    )


@posix
def test_ctrl_c_during_a_finaliser_is_not_lost(start):
    code = """
import signal, time, diedrop.cli

class Finalised:
    def __del__(self):
        signal.raise_signal(signal.SIGINT)

def busy(*arguments, **options):
    Finalised()
    for _ in range(3000):
        time.sleep(0.01)

diedrop.cli._application = lambda _: busy
diedrop.cli.main()
"""
    process = start(sys.executable, "-c", code)
    assert (process.communicate(timeout=60), process.returncode) == (("", ""), 130)


def test_a_reader_that_stops_early_does_not_lose_the_files(start):
    line = "tune sword.yaml --target-damage 5 --tolerance 4 --throws 100 --defence 0 -o new.yaml"
    process = start(*DIEDROP, *line.split())
    process.stdout.close()
    process.stderr.close()
    assert process.wait(60) == 0
    assert Path("new.yaml").exists()


def test_workers_end_with_a_killed_command(start):
    process = start(*DIEDROP, *ENDLESS.split(), "--workers=2")
    until(rows_are_coming)
    children = workers_of(process)
    process.kill()
    assert len(children) == 2
    until(lambda: all(map(ended, children)))


def test_a_killed_worker_changes_nothing(start, diedrop):
    line = f"simulate sword.yaml --throws {8 * PIECE} --attack 1 --defence 0 --seed 1 --json"
    process = start(*DIEDROP, *line.split(), "--workers=2", "--csv=rows.csv")
    until(rows_are_coming)
    workers_of(process)[0].kill()
    assert json.loads(process.communicate(timeout=120)[0]) == diedrop(f"{line} --workers=1 --csv=calm.csv")
    assert Path("rows.csv").read_bytes() == Path("calm.csv").read_bytes()


def test_a_cluster_gives_the_same_bytes_and_says_when_its_last_worker_dies(start, diedrop, tmp_path, monkeypatch):
    monkeypatch.setenv("DASK_TEMPORARY_DIRECTORY", str(tmp_path))
    loopback = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0", "--scheduler-file=dask.json"]
    start(sys.executable, "-m", "distributed.cli.dask_scheduler", "--port=0", *loopback)
    until(lambda: Path("dask.json").exists() and Path("dask.json").read_text().endswith("}"))
    address = json.loads(Path("dask.json").read_text())["address"]
    line = f"simulate sword.yaml --throws {PIECE + 50} --attack 1 --defence 1 --seed 1 --vary gutter=0,6"

    monkeypatch.setattr(workers, "CLUSTER_PATIENCE", 120)
    with monkeypatch.context() as hasty:  # only in the wait for workers: a busy machine may be slow to connect
        client = import_module("distributed").Client
        wait = client.wait_for_workers
        hasty.setattr(client, "wait_for_workers", lambda self, count, timeout: wait(self, count, timeout=0.2))
        assert "has no workers" in diedrop(f"{line} --cluster {address}", status=1)
    worker = start(sys.executable, "-m", "distributed.cli.dask_worker", "--no-nanny", "--nthreads=2", *loopback)
    alone = diedrop(f"{line} --workers 1 --csv alone.csv")
    monkeypatch.delattr("diedrop.lab.attacks.throw")  # so that only the cluster can have thrown
    assert diedrop(f"{line} --cluster {address} --csv cluster.csv") == alone
    assert Path("cluster.csv").read_bytes() == Path("alone.csv").read_bytes()

    results = workers.ordered(abs, range(1000), cluster=address)
    assert next(results) == 0
    worker.kill()
    monkeypatch.setattr(workers, "CLUSTER_PATIENCE", 0.2)
    with pytest.raises(DiedropError, match="has lost its last worker"):
        list(results)


def test_a_missing_scheduler_or_a_missing_dask_is_explained(diedrop, monkeypatch):
    monkeypatch.setattr(workers, "CLUSTER_PATIENCE", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        line = f"simulate sword.yaml --cluster 127.0.0.1:{silent.getsockname()[1]}"
        assert "no Dask scheduler answers" in diedrop(line, status=1)
        assert "missing port" in diedrop("simulate sword.yaml --cluster 127.0.0.1", status=1)
        monkeypatch.setitem(sys.modules, "distributed", None)
        assert 'pip install ".[cluster]"' in diedrop(line, status=1)
