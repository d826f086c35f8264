"""Die Drop: a fight between two to twelve characters, each throwing dice on their own weapon grid."""

from diedrop.games.duel.character import Character, Pool, find_character, load_character
from diedrop.games.duel.events import (
    Adjust,
    Allocate,
    Defend,
    DropHelm,
    Event,
    Fire,
    Flee,
    Grown,
    Reinforce,
    Result,
    Riposte,
    Target,
)
from diedrop.games.duel.moves import apply, known_statuses, settle, to_do
from diedrop.games.duel.narration import irreversible, status, tell
from diedrop.games.duel.rolls import lying, thrown, typed
from diedrop.games.duel.scoring import outcome
from diedrop.games.duel.seating import Fighters
from diedrop.games.duel.setup import Seat, Setup, Variations
from diedrop.games.duel.state import Attack, Fight, Fighter
from diedrop.games.duel.story import story
from diedrop.games.duel.turns import start
from diedrop.games.rules import LandingRules, Rules

RULES: Rules[Setup, Fight, Event] = Rules(
    name="duel",
    setup_type=Setup,
    event_type=Event,
    start=start,
    apply=apply,
    tell=tell,
    title=lambda setup: setup.title,
    status=status,
    settle=settle,
    seating=Fighters(),
    throws=LandingRules(lambda fight: fight.setup.table, lambda fight: fight.tray, lying, thrown),
    irreversible=irreversible,
    story=story,
)
DUEL = RULES

__all__ = [
    "DUEL", "Adjust", "Allocate", "Attack", "Character", "Defend", "DropHelm", "Event", "Fight", "Fighter", "Fire",
    "Flee", "Grown", "Pool", "Reinforce", "Result", "Riposte", "Seat", "Setup", "Target", "Variations", "apply",
    "find_character", "known_statuses", "load_character", "lying", "outcome", "start",
    "status", "thrown", "to_do", "typed",
]  # fmt: skip
