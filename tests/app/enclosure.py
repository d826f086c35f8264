"""What the monkey may touch: one folder, and games that this process hosts on 127.0.0.1."""

import os
from contextlib import chdir, contextmanager
from pathlib import Path
from unittest.mock import patch

from diedrop.app.kit.file_dialog import FileDialog
from diedrop.errors import DiedropError
from diedrop.network import client
from diedrop.network.addresses import LOOPBACK
from diedrop.network.server import Server


@contextmanager
def enclosed(folder):
    """Only file dialogs name a place on the disk, and only `Server` and `pinned` open a socket to the network."""
    folder, ports = Path(folder).resolve(), {}
    listen, close, connect = Server.__init__, Server.close, client.pinned

    def confined(method):
        def checked(dialog, path):
            if not Path(os.path.realpath(path)).is_relative_to(folder):
                raise DiedropError("The monkey stays in its own folder.")
            method(dialog, path)

        return checked

    def listen_on_loopback(server, host):
        host.hosting.listen, host.hosting.port = LOOPBACK, 0
        listen(server, host)
        ports[server] = host.hosting.port

    def close_and_forget(server, wait=True):
        ports.pop(server, None)  # another program may take the port
        close(server, wait)

    def connect_to_own(invitation):
        if invitation.host != LOOPBACK or invitation.port not in list(ports.values()):
            raise DiedropError("the monkey joins only its own games")
        return connect(invitation)

    with (
        chdir(folder),
        patch.dict(os.environ, DIEDROP_HOME=str(folder / "home")),
        patch.multiple(FileDialog, enter=confined(FileDialog.enter), finish=confined(FileDialog.finish)),
        patch.multiple(Server, __init__=listen_on_loopback, close=close_and_forget),
        patch.object(client, "pinned", connect_to_own),
    ):
        yield
