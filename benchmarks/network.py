"""How much later a guest's throw begins than a local one: `python -m benchmarks.network`.

Each time runs from letting go of the dice to having the flight to draw, saving the game included, with three onlookers
connected. Local and guest throws take turns, so both meet the same noise. By the clock, the host is another process on
127.0.0.1. For CPU time, which a busy machine does not swell, the host and everyone else are threads of this one.
"""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from diedrop.games.duel import DUEL, Allocate, Seat, Setup
from diedrop.games.log import Log
from diedrop.games.permissions import Allowed
from diedrop.games.referee import Referee, Throw
from diedrop.games.seating import HOST, ONLOOKER
from diedrop.network.guest import Guest
from diedrop.network.host import Host
from diedrop.network.hosting import Hosting
from diedrop.network.invitation import Invitation
from diedrop.network.server import Server

THROWS, THROW = 30, Throw((105, 148), (150, 0))


@contextmanager
def in_another_process(save: Path) -> Iterator[tuple[Invitation, Invitation]]:
    command = [sys.executable, "-m", "diedrop", "host", str(save), "--listen", "127.0.0.1", "--port", "0"]
    command += ["--allow", "undo", "--seed", "1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as host:
        try:
            onlookers = next(line for line in host.stderr if "onlookers" in line)
            yield Invitation.parse(host.stdout.readline()), Invitation.parse(onlookers)
        finally:
            host.kill()


@contextmanager
def in_this_process(save: Path) -> Iterator[tuple[Invitation, Invitation]]:
    host = Host(Referee(Log.load(DUEL, save), seed=1), Hosting(listen="127.0.0.1", port=0, allowed=Allowed(undo=True)))
    server = Server(host)
    try:
        yield host.invitation(0), host.invitation(ONLOOKER)
    finally:
        server.close()


def measure(folder: Path, dice: int, notes: int, hosted: Callable, clock: Callable[[], float]) -> tuple[float, float]:
    """Median milliseconds of a local throw, and of what a guest's takes beyond the same throw made locally."""
    (folder / "fighter.yaml").write_text(f"weapon: shipped:longsword\npool: {dice + 1}\n")
    local = Referee(Log(DUEL, Setup(seats=(Seat.of(folder / "fighter.yaml"),) * 2)), seed=1)
    for _ in range(notes):
        local.note(HOST, "The evening goes on.")
    local.play(HOST, Allocate(0, 1, dice, 0), Allocate(1, 0, dice + 1, 0))
    for name in ("hosted.json", "local.json"):
        local.save(folder / name)
    start, times = local.log.position, []
    with hosted(folder / "hosted.json") as (seat, onlookers), ExitStack() as stack:
        guest, *_ = everyone = [Guest(invitation) for invitation in (seat, onlookers, onlookers, onlookers)]
        for each in everyone:
            stack.callback(each.close, wait=True)
        for _ in range(THROWS):
            for referee in (local, guest):
                time.sleep(0.06)  # within the host's rate
                began = clock()
                referee.throw(0, THROW)
                times.append((clock() - began) * 1000)
                referee.undo(HOST, start)
            guest.answered()
    here, there = np.reshape(times, (-1, 2)).T
    return float(np.median(here)), float(np.median(there - here))


if __name__ == "__main__":
    print("Dice  Notes  Local CPU ms  Guest's extra  Local clock ms  Guest's extra")
    for dice, notes in ((6, 0), (6, 500), (20, 0), (59, 0)):
        figures = []
        for hosted, clock in ((in_this_process, time.process_time), (in_another_process, time.perf_counter)):
            with TemporaryDirectory() as home:
                os.environ["DIEDROP_HOME"] = home
                figures += measure(Path(home), dice, notes, hosted, clock)
        print("{:4}  {:5}  {:12.1f}  {:13.1f}  {:14.1f}  {:13.1f}".format(dice, notes, *figures), flush=True)
