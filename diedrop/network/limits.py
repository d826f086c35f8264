"""What a host takes from its guests. docs/network.md states each of these."""

import time

MESSAGE_BYTES = 64 * 2**10
CHARACTER_BYTES = 2 * 2**20  # a message that brings a character, with its picture
HOST_MESSAGE_BYTES = 64 * 2**20  # the first one holds the whole game
PICTURE_BYTES = 2**20
PICTURE_PIXELS = 2000  # a side
TEXT = 10_000  # characters
LOGGED_BYTES = 4 * 2**20  # of one seat's messages that reach the save
CHARACTERS = 10  # that one seat may bring
RATE, BURST = 20, 60  # messages a second, and at once
SIGN_IN_COST = 3  # messages
SIGN_IN_SECONDS = 5.0
SIGNING_IN = 32  # connections at once
ONLOOKERS = 16
STALL_SECONDS = 20.0
BACKLOG = 256  # messages that a guest has yet to take


class Allowance:
    """A token bucket."""

    def __init__(self, burst: float = BURST) -> None:
        self._burst, self._left, self._when = burst, burst, time.monotonic()

    def spend(self, messages: float = 1) -> bool:
        now = time.monotonic()
        self._left, self._when = min(self._left + (now - self._when) * RATE, self._burst), now
        if self._left < messages:
            return False
        self._left -= messages
        return True
