"""The ways into a fight: at one click, or from a set-up."""

from __future__ import annotations

import secrets

from diedrop.app.fight.screen import FightScreen
from diedrop.app.fight.starters import random_opponent
from diedrop.app.window import App
from diedrop.errors import DiedropError
from diedrop.files.folders import characters_folder
from diedrop.games import saves
from diedrop.games.duel import DUEL, Seat, Setup
from diedrop.games.log import Log


def begin(app: App, setup: Setup | None = None) -> FightScreen:
    """With no set-up it is a quick fight. It is saved from its first move, so a glance leaves no save."""
    log = Log(DUEL, (setup or _quick(app)).but(token=secrets.token_hex(8)))
    log.path = saves.new_path(DUEL.name)
    return FightScreen(app, log)


def _quick(app: App) -> Setup:
    """The character who last grew, against a bot that is Easy until a first fight has been finished."""
    you = Seat.of("shipped:soldier")
    if grown := list(characters_folder().glob("[!.]*.yaml")):
        try:
            you = Seat.of(max(grown, key=lambda path: path.stat().st_mtime))
        except DiedropError:
            app.toast("Your latest character's file has a fault, so the Soldier stands in.")
    seasoned = any(save.over for save in saves.list_saves(DUEL.name))
    seats = you, random_opponent([you], "hard" if seasoned else "easy", app.chance)
    return Setup.from_data({"seats": seats, "table": app.table, "rules": {"riposte": True}})
