import math
import multiprocessing
import operator
import os
import subprocess
import sys
import threading
import time
from concurrent.futures import CancelledError, ThreadPoolExecutor
from itertools import count, islice

import pytest

from diedrop.errors import DiedropError
from diedrop.lab.runner import Runner
from diedrop.stopping import only_while
from diedrop.workers import LOOK_AHEAD, Processes, keeping_workers, ordered


def run_script(tmp_path, source):
    script = tmp_path / "script.py"
    script.write_text(source, encoding="utf-8")
    return subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=120, cwd=tmp_path)


def test_one_worker_or_one_job_stays_in_this_process():
    assert set(ordered(operator.call, [os.getpid] * 3, workers=1)) == {os.getpid()}
    assert list(ordered(operator.call, [os.getpid], workers=4)) == [os.getpid()]


def test_results_come_in_order_and_jobs_are_read_only_a_little_ahead():
    jobs = count()
    results = ordered(operator.neg, jobs, workers=2)
    assert list(islice(results, 20)) == [-job for job in range(20)]
    assert next(jobs) <= 20 + 2 * LOOK_AHEAD
    assert len(multiprocessing.active_children()) == 2
    results.close()
    assert not multiprocessing.active_children()


def test_kept_workers_serve_every_batch_and_then_end():
    with keeping_workers():
        used = {pid for _ in range(3) for pid in ordered(operator.call, [os.getpid] * 4, workers=2)}
        assert used <= {each.pid for each in multiprocessing.active_children()}
    assert 1 <= len(used) <= 2
    assert not multiprocessing.active_children()


def test_a_partner_takes_every_other_job():
    here = threading.get_ident()
    with ThreadPoolExecutor(1) as partner:
        found = list(Runner(partner=partner).results(lambda job: (job, threading.get_ident() == here), range(5)))
    assert found == [(0, False), (1, True), (2, False), (3, True), (4, False)]


def test_an_unwanted_job_stops_and_leaves_its_worker_for_the_next(tmp_path):
    begun = tmp_path / "begun"
    work = f"""
import time, diedrop.stopping
open({str(begun)!r}, "w").close()
for _ in range(2000):
    time.sleep(0.01)
    diedrop.stopping.stop_if_unwanted()
"""
    with Processes(1) as processes:
        first = processes.submit(os.getpid)
        with only_while(lambda: not begun.exists()):
            unwanted = processes.submit(exec, work)
        assert isinstance(unwanted.exception(), CancelledError) and begun.exists()
        assert processes.submit(os.getpid).result() == first.result()

        under_way = processes.submit(time.sleep, 20)
        processes.stop()
        assert isinstance(under_way.exception(), CancelledError) and not multiprocessing.active_children()
        assert processes.submit(os.getpid).result() != first.result()


def test_an_error_in_a_worker_reaches_the_caller():
    with pytest.raises(ValueError, match=r"math domain error|nonnegative"):
        list(ordered(math.sqrt, [1, -1, 4], workers=2))
    assert not multiprocessing.active_children()


def test_a_job_that_kills_every_worker_is_given_up():
    with pytest.raises(DiedropError, match="died on one part of the batch"):
        list(ordered(os._exit, [3, 3], workers=2))


@pytest.mark.parametrize("workers", [0, -1, 10_000])
def test_a_silly_number_of_workers_is_refused(workers):
    with pytest.raises(DiedropError, match="workers must be from 1"):
        list(ordered(abs, [1], workers))


def test_a_dead_workers_job_is_run_again(tmp_path):
    source = """
import os
from pathlib import Path
from diedrop.workers import ordered

def square(number):
    if number == 5 and not Path("died").exists():
        Path("died").touch()
        os._exit(9)
    return number * number

if __name__ == "__main__":
    print(*ordered(square, range(9), workers=2))
"""
    done = run_script(tmp_path, source)
    assert (done.stdout, done.stderr) == ("0 1 4 9 16 25 36 49 64\n", "")
    assert (tmp_path / "died").exists()


def test_a_script_without_a_main_guard_is_told_so_once(tmp_path):
    done = run_script(tmp_path, "from diedrop.workers import ordered\nprint(list(ordered(abs, range(9), workers=2)))")
    assert done.returncode == 1
    assert done.stderr.count("Traceback") == 1
    assert 'if __name__ == "__main__":' in done.stderr.splitlines()[-1]


def test_a_worker_that_dies_while_it_loads_is_replaced_even_with_a_large_job(tmp_path):
    source = """
import os
from diedrop.workers import ordered

if __name__ == "__main__":
    print(*ordered(len, [bytes(1_000_000)] * 2, workers=2))
elif not os.path.exists("died"):
    open("died", "w").close()
    os._exit(9)
"""
    done = run_script(tmp_path, source)
    assert (done.stdout, done.stderr) == ("1000000 1000000\n", "")
    assert (tmp_path / "died").exists()


def test_a_script_that_is_piped_in_works():
    source = "from diedrop.workers import ordered\nprint(*ordered(abs, [-1, -2], workers=2))"
    done = subprocess.run([sys.executable, "-"], input=source, capture_output=True, text=True, timeout=120)
    assert (done.stdout, done.stderr) == ("1 2\n", "")
