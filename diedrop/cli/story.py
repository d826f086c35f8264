"""`diedrop story`: a copy of a story game's content to change, and a saved game as Markdown."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from diedrop.cli.options import with_shared_options
from diedrop.cli.output import note, printable
from diedrop.errors import DiedropError

command = Typer(help="Copy a story game's content, or export a game as a story.", no_args_is_help=True)


@command.command("copy")
@with_shared_options
def copy(
    game: Annotated[str, Argument(metavar="GAME", help="shooting or lumen.")],
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="The YAML file to make.")],
) -> None:
    """Write the shipped sheets or cards to a file of your own. `check` and `print` take it."""
    from diedrop.games.stories import game_named

    game_named(game).copy_content(output)
    note(f"Wrote {output}. Change it, then load it when you set up a game.")


@command.command("export")
@with_shared_options
def export(
    save: Annotated[
        str, Argument(metavar="SAVE", help="A saved game, or duel, shooting or lumen for the latest of it.")
    ],
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="The .md file to write, in place of printing.")
    ] = None,
) -> None:
    """Tell a saved game as a Markdown story."""
    from diedrop.files import atomic_write
    from diedrop.games.stories import save_named, story_of

    if output and output.suffix.lower() not in (".md", ".markdown", ".txt"):
        raise DiedropError(f"a story is Markdown, so end {output} in .md")
    story = story_of(save_named(save))
    if output:
        atomic_write(output, story)
        note(f"Wrote {output}.")
    else:
        sys.stdout.write(printable(story))
