"""Hand + Tray -> Landing. Knows nothing of grids or rules."""

from diedrop.physics.flight import Flight, Knock, record
from diedrop.physics.hand import MAX_SPEED, Hand
from diedrop.physics.release import Release
from diedrop.physics.throwing import throw
from diedrop.physics.tray import LIMITS, SURFACES, Tray

__all__ = ["LIMITS", "MAX_SPEED", "SURFACES", "Flight", "Hand", "Knock", "Release", "Tray", "record", "throw"]
