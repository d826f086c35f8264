"""A batch's figures as tables."""

from __future__ import annotations

from collections.abc import Sequence

from diedrop.cli.output import say, show_table
from diedrop.lab.results import Simulation
from diedrop.lab.statistics import Estimate, share, verdict
from diedrop.lab.tally import Tally, techniques_of

MOST_CELLS = 20
BAR = 30  # characters in the distribution's longest bar


def show_simulation(simulation: Simulation) -> None:
    plan, spread = simulation.plan, simulation.spread
    say(f"{plan.grid.name}: {simulation.count}, seed {simulation.seed}\n", style="bold")
    rates = [
        ("Fumble rate", f"{spread.fumble_rate:.2%}", f"of the {'attack ' if plan.combat else ''}dice leave the tray"),
        ("Straddle rate", f"{spread.straddle_rate:.1%}", "of the dice are within reach of two cells"),
    ]
    show_table("", ("", "", ""), (_headlines(simulation) if plan.combat else []) + rates, left=(0, 2))
    if plan.combat:
        _show_distribution(simulation.tally)
    _show_places(simulation)


def show_sweep(values: Sequence[dict[str, str]], rows: Sequence[Simulation]) -> None:
    first = rows[0]
    say(f"{first.plan.grid.name}: {first.count} a row, seed {first.seed}\n", style="bold")

    def show(columns: dict[str, list[str]]) -> None:
        lines = [(*each.values(), *line) for each, *line in zip(values, *columns.values(), strict=True)]
        show_table("", [*values[0], *columns], lines, left=range(len(values[0])))

    def against_first(spec: str) -> dict[str, list[str]]:
        changes = [row.change for row in rows[1:]]
        return {"Change": ["", *(format(each, spec) for each in changes)], "Verdict": ["", *map(verdict, changes)]}

    straddles = {"Straddle rate": [f"{row.spread.straddle_rate:.1%}" for row in rows]}
    fumbles = {"Fumble rate": [f"{row.spread.fumble_rate:.2%}" for row in rows]}
    if not first.plan.combat:
        show(straddles | against_first("+.1%") | fumbles)
        _show_entries(values, rows)
    else:
        damage = {"Mean damage": [f"{row.damage}" for row in rows]} | against_first("+.2f")
        if any(row.tally.self_damage.value for row in rows):
            damage["Self-damage"] = [f"{row.tally.self_damage}" for row in rows]
        rates = {"Hit rate": [f"{row.tally.hit_rate:.1%}" for row in rows]} | straddles | fumbles
        if any(row.plan.defence for row in rows):
            rates["Defence took off"] = [f"{row.stopped.mean}" for row in rows]
            rates["Defence fumbles"] = [f"{row.defence_fumble_rate:.1%}" for row in rows]
        show(damage)
        show(rates)


def _show_entries(values: Sequence[dict[str, str]], rows: Sequence[Simulation]) -> None:
    """What a sweep does to the odds of each entry of a die-drop table."""
    lines = []
    for each, row in zip(values, rows, strict=True):
        names, spread = techniques_of(row.plan.grid)[0].values(), row.spread
        entries = zip(names, spread.shares(spread.techniques), spread.reached(spread.techniques), strict=True)
        lines += [(name, *each.values(), f"{landed:.1%}", f"{chance:.1%}") for name, landed, chance in entries]
    headers = ["Entry", *values[0], "Share of dice", "At least one die"]
    show_table("", headers, sorted(lines, key=lambda line: line[0]), left=range(1 + len(values[0])))


def _headlines(simulation: Simulation) -> list[tuple[str, str, str]]:
    undefended, tally = simulation.tallies
    shape = f"median {tally.percentile(50)}, 90th percentile {tally.percentile(90)}, most {max(tally.damages)}"
    lines = [("Mean damage", f"{tally.damage}", shape)]
    if simulation.plan.defence:
        stopped = simulation.stopped.mean
        noise = ": within the noise" if stopped.within_noise else ""
        lines.append(("Defence took off", f"{stopped}", f"of {undefended.damage} undefended{noise}"))
    if tally.self_damage.value:
        lines.append(("Self-damage", f"{tally.self_damage}", "from hazards and recoil"))
    if tally.healed.value:
        lines.append(("Healing", f"{tally.healed}", "for an attacker who lacks that many hit points"))
    lines.append(("Hit rate", f"{tally.hit_rate:.1%}", "of attacks fire a cell other than a hazard"))
    if simulation.plan.defence:
        lines.append(("Riposte rate", f"{tally.riposte_rate:.1%}", "of attacks would earn the defender one"))
        lines.append(("Defence fumbles", f"{simulation.defence_fumble_rate:.2%}", "of its dice leave the tray"))
    return lines


def _show_distribution(tally: Tally) -> None:
    bands = tally.bands(12)
    most = max(attacks for _, _, attacks in bands)
    rows = [
        (low if low == high else f"{low}-{high}", f"{share(times, tally.throws):.1%}", "#" * round(BAR * times / most))
        for low, high, times in bands
    ]
    show_table("", ("Damage", "Attacks", ""), rows, left=(0, 2))


def _show_places(simulation: Simulation) -> None:
    grid, spread, combat = simulation.plan.grid, simulation.spread, simulation.plan.combat
    names, _ = techniques_of(grid)
    if combat:
        tally = simulation.tally
        chances, cell_chances = tally.rates(tally.techniques), tally.rates(tally.cells)
    else:
        chances, cell_chances = spread.reached(spread.techniques), spread.reached(spread.cells)
    what, headers = "Technique" if combat else "Entry", ("Share of dice", "Fires" if combat else "At least one die")

    def figures(landed: Estimate, chance: Estimate) -> tuple[str, str]:
        return f"{landed:.1%}", f"{chance:.1%}"

    if names:
        entries = zip(names.values(), spread.shares(spread.techniques), chances, strict=True)
        show_table("", (what, *headers), [(name, *figures(landed, chance)) for name, landed, chance in entries])
    cells = zip(grid.cells, spread.shares(spread.cells), cell_chances, strict=True)
    rows = [
        (cell.name, cell.technique.name, *figures(landed, chance))
        for cell, landed, chance in sorted(cells, key=lambda each: -each[1].value)
        if cell.technique
    ]
    if any(name != technique for name, technique, _, _ in rows):  # else the table above said it all
        title = f"The {MOST_CELLS} likeliest cells; --json gives all" if len(rows) > MOST_CELLS else ""
        show_table(title, ("Cell", what, *headers), rows[:MOST_CELLS], left=(0, 1))
