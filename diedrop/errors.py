"""The one error that users are meant to read."""


class DiedropError(ValueError):
    """A user's mistake. Commands and the app show its message, with no traceback."""
