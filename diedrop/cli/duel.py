"""`diedrop duel`: two bots fight many times."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from diedrop import defaults
from diedrop.cli import options
from diedrop.cli.batch import check_plot, set_words, table_for
from diedrop.cli.output import progress, say, show_assumptions, show_json, show_table
from diedrop.errors import DiedropError

if TYPE_CHECKING:
    from diedrop.lab.duel.matches import Match, Record
    from diedrop.lab.settings import Variant

FIGHTER = "A character or a grid, by path or shipped name."


def command(
    a: Annotated[str, Argument(metavar="A", help=FIGHTER)],
    b: Annotated[str, Argument(metavar="B", help=FIGHTER)],
    games: Annotated[int, Option("--games", min=1, metavar="N", help="How many fights.")] = 1_000,
    bots: Annotated[str, Option("--bots", metavar="A[,B]", help="hard or easy, for both or for each.")] = "hard",
    wobble: options.Wobble = defaults.WOBBLE,
    table: options.TableFile = None,
    surface: options.Surface = None,
    sets: options.Set = None,
    varies: options.Vary = None,
    seed: options.Seed = None,
    workers: options.Workers = None,
    cluster: options.Cluster = None,
    as_json: options.Json = False,
    plot: options.Plot = None,
) -> None:
    """Have two bots fight many times, and report who wins.

    A key of --set or --vary that starts with a. or b. changes one side: a.armour=1, b.Thrust.cost=2.
    """
    from diedrop.lab.duel.matches import play_matches
    from diedrop.lab.settings import variants
    from diedrop.lab.statistics import seed_or_drawn

    rows = variants(match_for(a, b, bots, wobble, table, surface), sets, varies)
    check_plot(plot, (side.weapon for row in rows for side in (row.model.a, row.model.b)))
    seed = seed_or_drawn(seed)
    with progress(games * len(rows), "fights") as advance:
        records = play_matches([row.model for row in rows], games, seed, workers, cluster, advance)

    first, keys = rows[0].model, ", ".join(rows[0].values)
    assumptions = set_words(sets)
    assumptions += [f"Each row is compared with the first. In that row ({rows[0].words}):"] if varies else []
    assumptions += first.assumptions
    if as_json:
        found = _sweep_json(rows, records) if varies else records[0].as_json()
        show_json({"fighters": first.names, "seed": seed, "games": games} | found | {"assumptions": assumptions})
    else:
        count = f"{games:,} fight{'s' * (games != 1)}{' a row' * bool(varies)}"
        say(f"{' v '.join(first.names)}: {count}, seed {seed}\n", style="bold")
        if varies:
            _show_sweep(rows, records)
        else:
            _show_record(first, records[0])
        show_assumptions(assumptions)
    if plot:
        from diedrop.render.duels import plot_duel, plot_duel_sweep

        if varies:
            plot_duel_sweep(first.names, keys, [row.label for row in rows], records, assumptions, plot)
        else:
            plot_duel(first.names, records[0], assumptions, plot)


def match_for(a: str, b: str, bots: str, wobble: float, table: Path | None, surface: str | None) -> Match:
    from diedrop.games.duel import load_character
    from diedrop.lab.duel.matches import Contender, Match

    levels = bots.split(",")
    if len(levels) > 2:
        raise DiedropError(f"--bots takes one bot for both fighters or one each, such as hard,easy, not {len(levels)}")
    sides = {"a": Contender.of(load_character(a), levels[0]), "b": Contender.of(load_character(b), levels[-1])}
    return Match.from_data(sides | {"table": table_for(table, surface), "wobble": wobble})


def _sweep_json(rows: list[Variant[Match]], records: list[Record]) -> dict[str, object]:
    body = [
        {"values": row.values} | record.as_json() | {"change": (record.score - records[0].score).as_difference()}
        for row, record in zip(rows, records, strict=True)
    ]
    return {"vary": list(rows[0].values), "rows": body}


def _show_record(match: Match, record: Record) -> None:
    from diedrop.lab.statistics import share

    ends = {f"{name} wins": wins for name, wins in zip(match.names, record.wins, strict=True)} | {"Drawn": record.draws}
    lines = [(end, f"{count:,}", f"{share(count, record.games):.1%}") for end, count in ends.items()]
    show_table("", ["Result", "Fights", "Share"], lines)
    if record.score.covers(0.5):
        say("Neither has an edge: the difference is within the noise.")
    else:
        say(f"{match.names[record.score.value < 0.5]} has the edge, by more than the noise.")
    say(f"A fight lasts {record.rounds:.2f} rounds on average; the longest took {max(record.lengths)}.\n")


def _show_sweep(rows: list[Variant[Match]], records: list[Record]) -> None:
    from diedrop.lab.statistics import verdict

    lines = []
    for row, record in zip(rows, records, strict=True):
        change = record.score - records[0].score
        edge = "within the noise" if record.score.covers(0.5) else "AB"[record.score.value < 0.5]
        against = ("", "") if record is records[0] else (f"{change:+.1%}", verdict(change, "better", "worse"))
        rates = (f"{rate:.1%}" for rate in record.win_rates)
        lines.append([*row.values.values(), *rates, record.draws, edge, f"{record.rounds.value:.1f}", *against])
    headers = [*rows[0].values, "A wins", "B wins", "Draws", "Edge", "Rounds", "Change for A", "Verdict"]
    show_table("", headers, lines, left=range(len(rows[0].values)))
