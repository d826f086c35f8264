"""How much later a guest's throw begins than a local one: `python -m benchmarks.network`.

The host is another process on 127.0.0.1, with three onlookers besides. Each time is from letting go of the dice to
having the flight to draw, saving the game included. Local and guest throws take turns, so both meet the same noise.
"""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from diedrop.games.duel import DUEL, Allocate, Seat, Setup
from diedrop.games.log import Log
from diedrop.games.referee import Referee, Throw
from diedrop.games.seating import HOST
from diedrop.network.guest import Guest
from diedrop.network.invitation import Invitation

THROWS, THROW = 40, Throw((105, 148), (150, 0))
WATCH = """
import sys
from diedrop.network.guest import Guest
from diedrop.network.invitation import Invitation
guests = [Guest(Invitation.parse(sys.argv[1])) for _ in range(3)]
print(flush=True)
sys.stdin.read()
"""


def timed(call) -> float:
    start = time.perf_counter()
    call()
    return (time.perf_counter() - start) * 1000


def measure(folder: Path, dice: int, notes: int) -> None:
    (folder / "fighter.yaml").write_text(f"weapon: shipped:longsword\npool: {dice + 1}\n")
    local = Referee(Log.begin(DUEL, Setup(seats=(Seat.of(folder / "fighter.yaml"),) * 2)), seed=1)
    for _ in range(notes):
        local.note(HOST, "The evening goes on.")
    local.play(HOST, Allocate(0, 1, dice, 0), Allocate(1, 0, dice + 1, 0))
    start, save = local.log.position, local.log.path
    local.save(folder / "local.json")
    command = [sys.executable, "-m", "diedrop", "host", str(save), "--listen", "127.0.0.1", "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*command, "--allow", "undo", "--seed", "1"], stderr=subprocess.PIPE, **pipes) as host:
        try:
            guest = Guest(Invitation.parse(host.stdout.readline()))
            onlookers = next(line for line in host.stderr if "onlookers" in line)
            with subprocess.Popen([sys.executable, "-c", WATCH, onlookers], stdin=subprocess.PIPE, **pipes) as others:
                others.stdout.readline()
                times = []
                for _ in range(THROWS):
                    times.append((timed(lambda: local.throw(0, THROW)), timed(lambda: guest.throw(0, THROW))))
                    local.undo(HOST, start)
                    guest.undo(0, start)
                    guest.answered()
                    time.sleep(0.1)  # within the host's rate
        finally:
            host.kill()
    here, there = np.array(times).T
    extra = np.percentile(there - here, [50, 90])
    print(f"{dice:4} {start:7} {np.median(here):8.1f} {np.median(there):8.1f} {extra[0]:13.1f} {extra[1]:10.1f}")


if __name__ == "__main__":
    print("Dice Entries Local ms Guest ms Extra, median Extra, 90%")
    for dice, notes in ((6, 0), (6, 500), (20, 0), (59, 0)):
        with TemporaryDirectory() as home:
            os.environ["DIEDROP_HOME"] = home
            measure(Path(home), dice, notes)
