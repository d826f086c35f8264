"""Hosts a saved story on 127.0.0.1, in a process that a test can kill. Each line of input is a move for the host."""

import sys
from contextlib import ExitStack, suppress
from pathlib import Path

from diedrop.errors import DiedropError
from diedrop.games.catalogue import GAMES
from diedrop.games.log import Log
from diedrop.games.seating import ONLOOKER
from diedrop.network import limits
from diedrop.network.hosting import Hosting
from diedrop.network.updates import moves_of
from tests.network.loopback import Loopback, host_plays

if __name__ == "__main__":
    limits.RATE = 1000
    rules, save = GAMES[sys.argv[1]].rules, Path(sys.argv[2])
    with ExitStack() as stack:
        host = Loopback(stack).host(Log.load(rules, save), Hosting.of(save))
        print(*map(host.invitation, (ONLOOKER, 0, 1, 2)), flush=True)
        for line in sys.stdin:
            with suppress(DiedropError):  # a guest's move that was thought lost has come first
                host_plays(host, *moves_of(rules).validate_json(line))
            print(host.referee.log.position, flush=True)
