"""`diedrop join`: take a seat in a game that is hosted on another computer."""

from typing import Annotated

from typer import Argument, BadParameter, Option

from diedrop.cli import options
from diedrop.cli.host import Level
from diedrop.cli.output import say, show_json


def command(
    invitation: Annotated[str, Argument(metavar="INVITATION", help="From the host; it starts with diedrop://.")],
    character: Annotated[
        str | None, Option("--character", metavar="NAME", help="Your own character or grid, to bring to a fight.")
    ] = None,
    bot: Annotated[Level | None, Option("--bot", help="Have a bot play the seat, with no window.")] = None,
    seed: options.Seed = None,
    as_json: options.Json = False,
) -> None:
    """Open the app in the seat that an invitation is for."""
    from diedrop.games.duel import Seat
    from diedrop.network.invitation import Invitation

    if bot is None and (as_json or seed is not None):
        raise BadParameter("--json and --seed go with --bot")
    invited, own = Invitation.parse(invitation), Seat.of(character) if character else None
    if bot is None:
        from diedrop.app.launch import launch

        launch("friends", invited, own)
        return

    from diedrop.lab.statistics import seed_or_drawn
    from diedrop.network.bot_guest import play_out
    from diedrop.network.fights import winning_side
    from diedrop.network.guest import Guest

    seed, guest = seed_or_drawn(seed), Guest(invited, watching=False)
    try:
        if own:
            guest.bring(own)
        view = play_out(guest, bot, seed)
    finally:
        guest.close(wait=True)
    if as_json:
        winners = [view.state.setup.names[seat] for seat in view.state.winners]
        show_json({"winner": winning_side(view.state), "winners": winners, "seed": seed, "log": view.lines})
    else:
        say("\n".join(view.lines))
