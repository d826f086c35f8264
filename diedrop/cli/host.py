"""`diedrop host`: run a fight for players on other computers, with no window."""

from __future__ import annotations

import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

from diedrop.api.run import MAX_SEED
from diedrop.cli import options
from diedrop.cli.output import note, say, show_json
from diedrop.errors import DiedropError

if TYPE_CHECKING:
    from diedrop.games.duel import Event, Fight, Setup
    from diedrop.games.log import Log
    from diedrop.network.server import Server

LINGER = 15.0  # seconds for which a guest who has dropped out may come back to see the end
_COMINGS = {"guest": "is connected", "empty": "has dropped out"}
Level = Literal["easy", "hard"]
Permission = Literal["undo", "typed-rolls", "adjustments"]


def command(
    fighters: Annotated[
        list[str],
        Argument(metavar="A B...", help="A character or grid for each seat, or one saved fight to go on with."),
    ],
    listen: Annotated[
        str | None,
        Option("--listen", metavar="ADDRESS", help="By default, this computer's address on its private network."),
    ] = None,
    port: Annotated[
        int | None, Option("--port", min=0, max=65535, metavar="N", help="By default 7463; 0 takes a free one.")
    ] = None,
    address: Annotated[
        str | None, Option("--address", metavar="NAME[:PORT]", help="For the invitations, if a port is forwarded.")
    ] = None,
    allow: Annotated[list[Permission] | None, Option("--allow", help="Let guests do this. May be repeated.")] = None,
    own_characters: Annotated[
        bool | None, Option("--own-characters/--no-own-characters", help="Guests may bring theirs, by default.")
    ] = None,
    bot_after: Annotated[
        float | None,
        Option("--bot-after", min=0, metavar="SECONDS", help="Give a bot an empty seat that is waited for this long."),
    ] = None,
    bot: Annotated[Level, Option("--bot", help="How well that bot plays.")] = "hard",
    table: options.TableFile = None,
    surface: options.Surface = None,
    seed: Annotated[
        int | None,
        Option("--seed", min=0, max=MAX_SEED, metavar="N", help="For the dice. Keep it from the players."),
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print the invitations as JSON.")] = False,
) -> None:
    """Host a fight with no window, and print an invitation for each seat."""
    from dataclasses import replace

    from diedrop.games import saves
    from diedrop.games.referee import Referee
    from diedrop.games.seating import ONLOOKER
    from diedrop.lab.duel.bots import bot_move
    from diedrop.network.addresses import joined, who_can_reach
    from diedrop.network.host import Host
    from diedrop.network.hosting import Hosting
    from diedrop.network.server import Server

    log = _fight(fighters, table, surface)
    hosting = Hosting.of(log.path) or Hosting()
    given = {"listen": listen, "port": port, "address": address}
    hosting = hosting.model_copy(update={name: value for name, value in given.items() if value is not None})
    hosting.allowed = replace(hosting.allowed, **{each.replace("-", "_"): True for each in allow or ()})
    if own_characters is not None:
        hosting.allowed = replace(hosting.allowed, characters=own_characters)
    hosting.holders = {seat: holder for seat, holder in hosting.holders.items() if holder != "host"}
    log.path = log.path or saves.new_path(log.rules.name)
    host = Host(Referee(log, bot=bot_move, seed=seed), hosting, None if bot_after is None else (bot_after, bot))
    server = Server(host)
    try:
        names = log.state.setup.names
        seats = [seat for seat in range(len(names)) if seat not in log.rules.seating.bots(log.state)]
        invitations, onlookers = [str(host.invitation(seat)) for seat in seats], str(host.invitation(ONLOOKER))
        note(f"Listening on {joined(hosting.listen, hosting.port)}. {who_can_reach(hosting.listen)}")
        note(f"The fight is saved in {log.path}; give that file to `diedrop host` to go on with it.")
        note(f"For onlookers: {onlookers}")
        note(f"The invitations are for {', then '.join(names[seat] for seat in seats) or 'nobody'}.")
        if as_json:
            show_json({"invitations": invitations, "onlookers": onlookers, "save": str(log.path), "seed": seed})
        elif invitations:
            say("\n".join(invitations))
        _see_it_out(server)
    finally:
        server.close()


def _fight(fighters: list[str], table_file: Path | None, surface: str | None) -> Log[Setup, Fight, Event]:
    from diedrop.games.duel import DUEL, Seat, Setup
    from diedrop.games.log import Log
    from diedrop.table import load_table

    if len(fighters) == 1 and fighters[0].lower().endswith(".json"):
        if table_file or surface:
            raise DiedropError("a saved fight keeps its own table; leave out --table and --surface")
        return Log.load(DUEL, fighters[0])
    table = load_table(table_file).on(surface) if surface else load_table(table_file)
    return Log(DUEL, Setup.from_data({"seats": [Seat.of(name) for name in fighters], "table": table}))


def _see_it_out(server: Server) -> None:
    """Tell the fight on standard error, until it is over and its players have been told so."""
    from queue import Empty, SimpleQueue

    from diedrop.games.referee import common_start
    from diedrop.games.seating import ONLOOKER
    from diedrop.network.host import Viewer
    from diedrop.network.link import Change

    host, changes = server.host, SimpleQueue[Change]()
    host.admit(Viewer(None, changes.put, watching=False))
    change, faults = changes.get(), set[str]()
    told: list[tuple[str, ...]] = []
    while True:
        entries = host.referee.view(ONLOOKER).entries
        for entry in entries[common_start([each.told for each in entries], told) :]:
            note("\n".join(entry.lines))
        told = [each.told for each in entries]
        if change.view.state.over and changes.empty():
            break
        for fault in {host.fault, host.referee.log.save_fault} - faults - {""}:
            faults.add(fault)
            note(fault)
        try:
            before, change = change, changes.get(timeout=0.5)  # Windows takes no Ctrl-C during a wait without end
        except Empty:
            continue
        holders = zip(change.view.state.setup.names, before.room.holders, change.room.holders, strict=False)
        for name, was, now in holders:
            if was != now:
                note(f"{name} {_COMINGS.get(now, 'is now played by a bot')}.")
    players = {seat for seat, holder in enumerate(change.room.holders) if holder in ("guest", "empty")}
    end = time.monotonic() + LINGER
    while not players <= server.saw_the_end and time.monotonic() < end:
        time.sleep(0.05)
    time.sleep(0.2)  # for the onlookers
