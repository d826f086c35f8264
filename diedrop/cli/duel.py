"""`diedrop duel`: two bots fight many times."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from diedrop.cli import options
from diedrop.cli.output import say, show_table
from diedrop.wording import counted

if TYPE_CHECKING:
    from diedrop.api.duel import DuelResult
    from diedrop.grid import Grid
    from diedrop.lab.duel.matches import Match, Record
    from diedrop.lab.duel.usage import Usage
    from diedrop.lab.variants import Variant

FIGHTER = "A character or a grid, by path or shipped name."


def command(
    a: Annotated[str, Argument(metavar="A", help=FIGHTER)],
    b: Annotated[str, Argument(metavar="B", help=FIGHTER)],
    table: options.TableOptions,
    run: options.RunOptions,
    games: Annotated[int, Option("--games", min=1, metavar="N", help="How many fights.")] = 1_000,
    bots: Annotated[str, Option("--bots", metavar="A[,B]", help="hard or easy, for both or for each.")] = "hard",
    varies: options.Vary = None,
) -> None:
    """Have two bots fight many times, and report who wins.

    A key of --set or --vary that starts with a. or b. changes one side: a.armour=1, b.Thrust.cost=2.
    """
    from diedrop.api.duel import duel

    duel(a, b, games, bots=bots, vary=varies, **vars(table), **run.keywords(_show))


def _show(result: DuelResult) -> None:
    count = counted(result.games, "fight") + (" a row" if result.varied else "")
    say(f"{' v '.join(result.fighters)}: {count}, seed {result.seed}\n", style="bold")
    if result.varied:
        _show_sweep(result.rows, result.records)
    else:
        _show_record(result.rows[0].model, result.records[0])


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
    for name, side, usage in zip(match.names, (match.a, match.b), record.usage, strict=True):
        _show_usage(name, side.weapon, usage, record.games)


def _show_usage(name: str, weapon: Grid, usage: Usage, games: int) -> None:
    from diedrop.lab.duel.usage import AMOUNTS

    found = usage.as_json(weapon, games)
    amounts = [key for key in AMOUNTS if key == "damage" or any(each[key] for each in found.values())]
    lines = []
    for key, each in found.items():
        technique = weapon.techniques[key]
        remark = "hazard: it harms the attacker" if technique.hazard else ""
        remark = "; ".join(filter(None, (remark, "free text not simulated" if technique.effect else "")))
        means = (f"{each[amount] / each['fired']:.1f}" if each[amount] else "" for amount in amounts)
        lines.append([each["name"], f"{each['per_fight']:.2f}", *means, f"{each['damage'] / games:.1f}", remark])
    headers = ["Technique", "Fires a fight", *(f"Mean {key}" for key in amounts), "Damage a fight", ""]
    show_table(f"{name}'s techniques, before armour", headers, lines, left=(0, len(headers) - 1))
    for status, hp in usage.hit_points().items():
        say(
            f"While {status}, {name} {'gains up to' if hp > 0 else 'loses'} {abs(hp) / games:.1f} hit points a fight.\n"
        )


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
