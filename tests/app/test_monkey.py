import socket
from contextlib import ExitStack

import pytest

from diedrop.errors import DiedropError
from diedrop.games.duel import DUEL
from diedrop.games.log import Log
from diedrop.games.referee import Referee
from diedrop.network.guest import Guest
from diedrop.network.host_link import HostLink
from diedrop.network.hosting import Hosting
from tests.app import monkey
from tests.app.designer.bench import few_throws
from tests.app.enclosure import enclosed
from tests.games.duel.table import fight


@pytest.mark.parametrize("screen", monkey.STARTS)
def test_random_use_raises_nothing(tmp_path, screen):
    with few_throws():
        assert monkey.run(tmp_path, seed=1, events=50, starts=[screen]).total() == 50


def test_the_monkey_hosts_on_loopback_and_joins_only_its_own_games(tmp_path):
    with enclosed(tmp_path), socket.create_server(("127.0.0.1", 0)) as other, ExitStack() as stack:
        link = HostLink(Referee(Log(DUEL, fight({}, {}).setup)), Hosting(listen="no address", port=-1))
        stack.callback(link.close)
        assert link._server._listener.getsockname()[0] == "127.0.0.1"
        invitation = link.host.invitation(1)
        Guest(invitation).close(wait=True)
        with pytest.raises(DiedropError, match="only its own games"):
            Guest(invitation._replace(port=other.getsockname()[1]))
        other.setblocking(False)
        with pytest.raises(BlockingIOError):
            other.accept()
