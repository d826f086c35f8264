"""A drop on a die-drop table. Dice stay where they fall, and more can be added or thrown again."""

from diedrop.games.drop.narration import markdown, status, tell
from diedrop.games.drop.rules import Dropper, apply, lying, read
from diedrop.games.drop.state import Drop, Dropped, DroppedDie, Event, PickUp, Remove, Setup, Take
from diedrop.games.rules import LandingRules, Rules

RULES: Rules[Setup, Drop, Event] = Rules(
    name="drop",
    setup_type=Setup,
    event_type=Event,
    start=Drop,
    apply=apply,
    tell=tell,
    title=lambda setup: setup.grid.name,
    status=status,
    over=lambda drop: False,
    seating=Dropper(),
    throws=LandingRules(lambda drop: drop.setup.table, lambda drop: drop.setup.tray, lying, read),
)

__all__ = ["RULES", "Drop", "Dropped", "DroppedDie", "Event", "PickUp", "Remove", "Setup", "Take", "markdown"]
