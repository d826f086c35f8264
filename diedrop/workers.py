"""Run the chunks of a batch in this process, in worker processes or on a Dask cluster."""

import gc
import multiprocessing
import multiprocessing.connection
import os
import signal
import sys
import threading
import time
import traceback
import zlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from contextvars import ContextVar, copy_context
from functools import cache, partial
from importlib import import_module
from itertools import chain, islice
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any, TypeVar

from diedrop.errors import DiedropError
from diedrop.stopping import is_wanted, only_while, stop_if_unwanted

Job = TypeVar("Job")
Result = TypeVar("Result")

MAX_WORKERS = 256
LOOK_AHEAD = 3  # jobs under way for each worker: none waits for work, and memory stays flat
ATTEMPTS = 4  # at one job, before its workers' deaths are blamed on it
CLUSTER_PATIENCE = 10  # seconds
_LOOK_UP = 0.05  # seconds between looks at whether a job is still wanted
_UNGUARDED = 86  # a worker's exit status when importing the user's script started the batch again
_THREAD_SETTINGS = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
_kept: ContextVar[Callable[[int], Executor] | None] = ContextVar("kept", default=None)  # by the number of workers


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, MAX_WORKERS)


def ordered(
    function: Callable[[Job], Result], jobs: Iterable[Job], workers: int | None = 1, cluster: str | None = None
) -> Iterator[Result]:
    """Yield `function(job)` for each job in order, reading only a few jobs ahead.

    One worker, or one job, runs in this process; `workers=None` uses every core. `cluster` is the address of a
    Dask scheduler. A job whose worker dies is run again, so it must depend on nothing but its argument.
    """
    workers = cores() if workers is None else workers
    if not 1 <= workers <= MAX_WORKERS:
        raise DiedropError(f"workers must be from 1 to {MAX_WORKERS}, not {workers}")
    if cluster is not None:
        with _cluster(cluster) as (executor, threads, watch):
            yield from _in_order(executor, function, jobs, LOOK_AHEAD * threads, watch)
        return
    jobs = iter(jobs)
    first = list(islice(jobs, workers))
    if len(first) <= 1 or not _can_start_workers():
        for job in chain(first, jobs):
            stop_if_unwanted()
            yield function(job)
        return
    kept = _kept.get()
    with nullcontext(kept(workers)) if kept else Processes(len(first)) as executor:
        yield from _in_order(executor, function, chain(first, jobs), LOOK_AHEAD * len(first))


@contextmanager
def keeping_workers() -> Iterator[None]:
    """Batches in this block share their workers, which then start only once and keep what they have worked out."""
    with ExitStack() as stack:
        token = _kept.set(cache(lambda count: stack.enter_context(Processes(count))))
        stack.callback(_kept.reset, token)
        yield


def _can_start_workers() -> bool:
    """A daemon, such as one of our own workers, may not; and no worker could import a script that was piped in."""
    piped = getattr(sys.modules["__main__"], "__file__", None) == "<stdin>"
    return not piped and not multiprocessing.current_process().daemon


def _in_order(
    executor: Executor,
    function: Callable[[Job], Result],
    jobs: Iterable[Job],
    ahead: int,
    watch: Callable[[], None] = lambda: None,
) -> Iterator[Result]:
    """`watch` is called while a result is awaited, and raises if none can come."""
    # The job goes inside a partial because Dask takes plain arguments apart in search of its own futures.
    submitted = (executor.submit(partial(function, job)) for job in jobs)
    pending = deque(islice(submitted, ahead))
    try:
        while pending:
            while not pending[0].done():
                stop_if_unwanted()
                if wait([pending[0]], timeout=0.2).not_done:  # on Windows, Ctrl-C cannot break an endless wait
                    watch()
            result = pending.popleft().result()
            pending.extend(islice(submitted, 1))
            yield result
    finally:
        for future in pending:
            future.cancel()


class Processes(Executor):
    """Spawned workers with a pipe each.

    ProcessPoolExecutor shares one pipe among its workers, and hangs for good if one is killed while writing to it.
    A job that is submitted within `only_while` stops in its worker as it would here, and raises CancelledError.
    """

    def __init__(self, count: int) -> None:
        if multiprocessing.current_process().name != "MainProcess" and multiprocessing.parent_process() is None:
            raise SystemExit(_UNGUARDED)
        self._threads = ThreadPoolExecutor(count, initializer=_block_interrupts)
        self._started: list[BaseProcess] = []
        self._lock = threading.Lock()
        self._local = threading.local()
        self._stops = 0  # a job runs only if there has been none since it was submitted

    def submit(self, fn: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        return self._threads.submit(copy_context().run, self._run, partial(fn, *args, **kwargs), self._stops)

    def stop(self) -> None:
        """End the workers, which frees their memory, and cancel all jobs. A later job starts a new worker."""
        with self._lock:
            self._stops += 1
            for process in self._started:
                process.kill()
            while self._started:
                self._started.pop().join()

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = True) -> None:
        self.stop()
        self._threads.shutdown(wait, cancel_futures=cancel_futures)

    def _start(self, stops: int) -> tuple[BaseProcess, Connection]:
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(theirs,), daemon=True)
        with self._lock, theirs, _one_thread_each(), _deaf_to_ctrl_c():
            if stops != self._stops:
                raise CancelledError
            process.start()
            self._started.append(process)
        # On Windows we hold the worker's end open until it takes it, so the pipe would not show an earlier death.
        if ours in multiprocessing.connection.wait([ours, process.sentinel]):
            with suppress(EOFError, OSError):
                ours.recv()  # "ready"
        else:
            ours.close()
        return process, ours

    def _run(self, task: Callable[[], Result], stops: int) -> Result:
        """Hand a task to this thread's worker, starting another if that one has died."""
        for _ in range(ATTEMPTS):
            if not is_wanted():
                raise CancelledError
            process, pipe = self._local.worker = getattr(self._local, "worker", None) or self._start(stops)
            try:
                pipe.send(task)
                while not pipe.poll(_LOOK_UP):
                    if not is_wanted():
                        pipe.send(None)
                        break
                error, result = pipe.recv()
            except (EOFError, OSError):
                self._local.worker = None
                with self._lock:
                    process.join()
                if process.exitcode == _UNGUARDED:
                    raise DiedropError(
                        "each worker imports your script, so the part of it that throws must stand under"
                        ' `if __name__ == "__main__":`. Put it there, or use workers=1'
                    ) from None
                continue
            if error:
                raise error
            return result  # type: ignore[no-any-return]
        raise DiedropError(
            f"{ATTEMPTS} workers in a row died on one part of the batch (exit status {process.exitcode});"
            " try it with one worker"
        )


@contextmanager
def _one_thread_each() -> Iterator[None]:
    """A worker that started a BLAS thread for every core would only get in the others' way."""
    unset = [name for name in _THREAD_SETTINGS if name not in os.environ]
    os.environ.update(dict.fromkeys(unset, "1"))
    try:
        yield
    finally:
        for name in unset:
            os.environ.pop(name, None)


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """Windows has no signal masks, but a process that is started meanwhile ignores Ctrl-C for good."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, True)
    try:
        yield
    finally:
        if sys.platform == "win32":
            ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)


def _block_interrupts() -> None:
    """Workers inherit this from the thread that starts them, so Ctrl-C spares them even while they load."""
    if hasattr(signal, "pthread_sigmask"):
        from multiprocessing import resource_tracker

        resource_tracker.ensure_running()  # starting it later would lift the block
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    gc.set_threshold(10_000)  # fights make many small objects, and the usual 700 costs a twelfth of their time
    answer: tuple[Exception | None, object] = None, "ready"
    while True:
        try:
            pipe.send(answer)
        except OSError:
            return
        try:
            while (task := pipe.recv()) is None:  # the word to stop the last one
                pass
            answer = CancelledError(), None
            with only_while(lambda: not pipe.poll()):
                answer = None, task()
        except Exception as error:
            error.add_note(f"In a worker:\n{traceback.format_exc()}")
            answer = error, None


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, int, Callable[[], None]]]:
    """An executor on a Dask scheduler, how many jobs its workers run at once, and a check that it still has any."""
    try:
        dask = import_module("distributed")
    except ImportError:
        raise DiedropError('a cluster needs Dask: run pip install ".[cluster]" in a copy of the repository') from None
    try:
        dask.comm.get_address_host_port(address)  # a client that is given a malformed one fails noisily
        client = dask.Client(address, timeout=CLUSTER_PATIENCE, set_as_default=False)
    except (OSError, ValueError) as error:
        raise DiedropError(f"no Dask scheduler answers at {address}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=CLUSTER_PATIENCE)
        except TimeoutError:
            raise DiedropError(f"the scheduler at {address} has no workers; start some with `dask worker`") from None
        _check_release(client)
        try:
            yield client.get_executor(pure=False), sum(client.nthreads().values()), _watcher(client, address)
        except Exception as error:
            dropped = isinstance(error, CancelledError | dask.KilledWorker | dask.comm.CommClosedError)
            if not dropped and client.status == "running":  # a closed client's error differs between releases
                raise
            raise DiedropError(f"the cluster at {address} dropped the batch ({type(error).__name__})") from None


def _watcher(client: Any, address: str) -> Callable[[], None]:
    """A scheduler with no workers keeps jobs for ever. A worker that Dask restarts is given time to come back."""
    give_up: float | None = None

    def watch() -> None:
        nonlocal give_up
        if client.scheduler_info().get("workers"):
            give_up = None
        elif give_up is None:
            give_up = time.monotonic() + CLUSTER_PATIENCE
        elif time.monotonic() > give_up:
            raise DiedropError(f"the cluster at {address} has lost its last worker; start some with `dask worker`")

    return watch


def _check_release(client: Any) -> None:
    """Other code could give other throws from the same seed."""
    ours = _release()
    try:
        found = client.run(_release)
    except (ImportError, AttributeError):
        raise DiedropError("a worker of the cluster lacks this release of diedrop; install it on every one") from None
    for worker, theirs in found.items():
        if theirs != ours:
            raise DiedropError(f"the worker at {worker} has {theirs}; install the same as here: {ours}")


def _release() -> str:
    from importlib.metadata import version

    package = Path(__file__).parent
    sources = sorted(path.read_text(encoding="utf-8") for path in package.rglob("*.py"))
    checksum = zlib.crc32("".join(sources).encode())
    return f"diedrop with checksum {checksum:08x}, numpy {version('numpy')} and pymunk {version('pymunk')}"
