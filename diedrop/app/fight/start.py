"""The ways into a fight: at one click, or from a set-up."""

import secrets

from diedrop.app.fight.screen import FightScreen
from diedrop.app.fight.starters import latest_character, random_opponent
from diedrop.app.window import App
from diedrop.games import saves
from diedrop.games.duel import DUEL, Seat, Setup
from diedrop.games.log import Log


def begin(app: App, setup: Setup | None = None) -> FightScreen:
    """With no set-up it is a quick fight. It is saved from its first move, so a glance leaves no save."""
    setup = setup or against_a_bot(app, latest_character(app))
    log = Log(DUEL, setup.but(token=secrets.token_hex(8)))
    log.path = saves.new_path(DUEL.name)
    return FightScreen(app, log)


def against_a_bot(app: App, you: Seat) -> Setup:
    """The bot is Easy until a first fight has been finished."""
    seasoned = any(save.over for save in saves.list_saves(DUEL.name))
    seats = you, random_opponent([you], "hard" if seasoned else "easy", app.chance)
    return Setup.from_data({"seats": seats, "table": app.table, "rules": {"riposte": True}})
