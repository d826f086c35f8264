"""What the library logs as it reads files: which one a name stood for, and what may not be as it was meant."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

_LOGGER = logging.getLogger("diedrop.files")


class _Remarks(logging.Handler):
    """Each is said once: a warning at once on standard error, and anything else in the report."""

    def __init__(self) -> None:
        super().__init__()
        self.heard: set[str] = set()
        self.waiting: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        from diedrop.cli.output import note

        if (words := record.getMessage()) not in self.heard:
            self.heard.add(words)
            if record.levelno >= logging.WARNING:
                note(words)
            else:
                self.waiting.append(words)


def take_remarks() -> list[str]:
    """For a report's assumptions."""
    taken: list[str] = []
    for handler in _LOGGER.handlers:
        if isinstance(handler, _Remarks):
            taken, handler.waiting = taken + handler.waiting, []
    return taken


@contextmanager
def holding_warnings() -> Iterator[list[str]]:
    """For a command that lists the warnings itself."""
    held: list[str] = []

    def hold(record: logging.LogRecord) -> bool:
        if record.levelno >= logging.WARNING:
            held.append(record.getMessage().removesuffix("."))
        return record.levelno < logging.WARNING

    for handler in (handlers := [each for each in _LOGGER.handlers if isinstance(each, _Remarks)]):
        handler.addFilter(hold)
    try:
        yield held
    finally:
        for handler in handlers:
            handler.removeFilter(hold)


@contextmanager
def hearing_remarks() -> Iterator[None]:
    """Round one command. Remarks that no report took go to standard error at its end."""
    from diedrop.cli.output import note

    handler, level = _Remarks(), _LOGGER.level
    _LOGGER.addHandler(handler)
    _LOGGER.setLevel(logging.INFO)
    try:
        yield
    finally:
        _LOGGER.removeHandler(handler)
        _LOGGER.setLevel(level)
        for words in handler.waiting:
            note(words)
