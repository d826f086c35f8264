"""The `diedrop` command. Each module in COMMANDS has a `command`, which imports what it needs when it runs."""

from __future__ import annotations

import glob
import io
import os
import signal
import sys
import threading
from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING, NoReturn

from diedrop.errors import DiedropError

if TYPE_CHECKING:
    import typer

# Modules of this package, in the order that --help lists them.
COMMANDS = [
    "play",
    "host",
    "join",
    "edit",
    "check",
    "simulate",
    "resolve",
    "drop",
    "duel",
    "compare",
    "aim",
    "tune",
    "calibrate",
    "print",
    "pack",
    "unpack",
    "odds",
    "story",
]
BAD_INPUT, INTERRUPTED = 1, 130


def _application(arguments: Sequence[str]) -> typer.Typer:
    import typer

    from diedrop.cli.options import with_shared_options

    # Plain help: the rich kind takes longer to load than the rest of the program.
    application = typer.Typer(
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )

    @application.callback()
    def diedrop(
        version: bool = typer.Option(False, "--version", callback=_version, is_eager=True, help="Show the version."),
    ) -> None:
        """Throw dice on paper grids. With no command, open the app."""

    for name in COMMANDS:
        command = import_module(f"diedrop.cli.{name}").command
        if isinstance(command, typer.Typer):
            application.add_typer(command, name=name)
        elif name in arguments:
            application.command(name)(with_shared_options(command))
        else:  # it is only listed, so its options need not be loaded
            application.command(name, help=command.__doc__)(lambda: None)
    return application


def _version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        sys.stdout.write(f"diedrop {version('diedrop')}\n")
        sys.exit(0)


def run(arguments: Sequence[str]) -> int:
    """Run one command line and return its exit status."""
    from diedrop.cli.output import note
    from diedrop.cli.remarks import REMARKS

    words = list(arguments) or ["play"]
    try:
        with REMARKS.listening(note):
            _application(words)(words, prog_name="diedrop")
    except SystemExit as end:
        return int(end.code or 0)
    except KeyboardInterrupt:
        return INTERRUPTED
    except DiedropError as error:
        cause = str(error)
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}" if error.filename else error.strerror or str(error)
    else:
        return 0
    note(f"Error: {cause}")
    return BAD_INPUT


def _interrupt_again(lost: sys.UnraisableHookArgs) -> None:
    """Python drops a Ctrl-C that arrives during a finaliser, and pymunk runs many."""
    if lost.exc_type is KeyboardInterrupt:
        threading.Timer(0.05, signal.raise_signal, [signal.SIGINT]).start()
    else:
        sys.__unraisablehook__(lost)


def expanded(arguments: Sequence[str]) -> list[str]:
    """With `~`, `*` and `?` filled in, which Windows' shells leave to the program. Brackets are common in names."""
    words = []
    for word in arguments:
        if word == "~" or word.startswith(("~/", "~\\")):
            word = os.path.expanduser(word)  # noqa: PTH111 (keeps the rest as typed)
        found = glob.glob(word.replace("[", "[[]")) if "*" in word or "?" in word else []  # noqa: PTH207 (may be absolute)
        words += sorted(found) or [word]
    return words


def main() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            if sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ:
                stream.reconfigure(encoding="utf-8")  # redirected, it would get a code page that lacks most scripts
            stream.reconfigure(errors="backslashreplace")  # a name that the terminal cannot show is no reason to fail
    sys.unraisablehook = _interrupt_again
    # Being told to end tidies up as Ctrl-C does.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    # Our arrays are small: further BLAS threads only spin. This must come before numpy loads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Dask would log tracebacks for the faults that we put into words.
    os.environ.setdefault("DASK_LOGGING", "{'distributed': 'critical', 'distributed.client': 'critical'}")
    sys.exit(run(expanded(sys.argv[1:]) if sys.platform == "win32" else sys.argv[1:]))
