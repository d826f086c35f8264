"""The one error that users are meant to read."""


class DiedropError(ValueError):
    """A user's mistake. Commands and the app show its message, with no traceback.

    Args:
        message: The cause, and where it can, the fix.

    >>> diedrop.Hand(dice=100)
    Traceback (most recent call last):
    diedrop.errors.DiedropError: a tray holds at most 60 dice, not 100
    """
