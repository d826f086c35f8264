"""What the library logs as it reads files: which one a name stood for, and what may not be as it was meant."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager


class _Remarks(logging.Handler):
    """Each is said once: a warning at once, by `warn`, and anything else in the report."""

    def __init__(self) -> None:
        super().__init__()
        self.heard: set[str] = set()
        self.waiting: list[str] = []
        self.warn: Callable[[str], object] = print

    def emit(self, record: logging.LogRecord) -> None:
        if (words := record.getMessage()) not in self.heard:
            self.heard.add(words)
            (self.warn if record.levelno >= logging.WARNING else self.waiting.append)(words)

    def take(self) -> list[str]:
        taken, self.waiting = self.waiting, []
        return taken

    def hold_warnings(self) -> list[str]:
        """For a command that lists each file's warnings itself. The list gets those from now on, repeats too."""
        held: list[str] = []
        self.warn, self.heard = held.append, set(self.waiting)
        return held

    @contextmanager
    def listening(self, say: Callable[[str], object]) -> Iterator[None]:
        """Round one command. `say` gets the warnings, and at the end the remarks that no report took."""
        logger = logging.getLogger("diedrop.files")
        level, self.heard, self.warn = logger.level, set(), say
        logger.addHandler(self)
        logger.setLevel(logging.INFO)
        try:
            yield
        finally:
            logger.removeHandler(self)
            logger.setLevel(level)
            for words in self.take():
                say(words)


REMARKS = _Remarks()
