"""The live odds beside the sheet, and the throw that they are for."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from diedrop.app.designer.editor import Editor
from diedrop.app.designer.live_odds import Aim, LiveOdds
from diedrop.app.designer.odds import PIECES, Odds
from diedrop.app.designer.overlays import percent
from diedrop.app.kit import Box, Column, Ui, button, dialogs, theme
from diedrop.app.kit.theme import Colour, Style
from diedrop.dice import MAX_DICE, handful_words
from diedrop.lab.statistics import Estimate, share
from diedrop.lab.tally import Tally, techniques_of
from diedrop.physics import SURFACES
from diedrop.render.labels import fills
from diedrop.solids import SHAPES
from diedrop.table import Table

_FIGURE = Style(38, bold=True)
_BARS = 24
_SHOWN = 99  # per cent of attacks; the rest share the last bar, so that a freak does not squeeze the others
_MOST_WARNINGS = 4
_AIMS = {"middle": "Middle", "best": "Best", "point": "Point"}


def draw_odds(
    ui: Ui,
    box: Box,
    editor: Editor,
    live: LiveOdds,
    table: Table,
    warnings: Sequence[str],
    draw_wins: Callable[[Column], None],
) -> None:
    combat = editor.grid.kind == "weapon"
    settings, figures = box.cut_bottom(226 if combat else 186)
    for part in (figures, settings):
        ui.fill(part, theme.PANEL, theme.RADIUS + 4)
    with Column(ui, figures.inset(theme.PAD, 12)).scrolling("odds") as column:
        if odds := live.odds:
            if odds.tally:
                _draw_damage(column, live, odds, odds.tally)
                draw_wins(column)
                column.rule()
            _draw_chances(column, odds)
            for name in odds.grid.own_statuses if odds.tally else ():
                column.toggle(
                    f"While {name}",
                    name in live.has,
                    partial(live.set_status, name),
                    "The odds for an attacker with this status",
                )
        else:
            column.note(live.fault or "Throwing the dice…", theme.BAD if live.fault else theme.MUTED)
        for warning in warnings[:_MOST_WARNINGS]:
            column.note(f"{warning}.", theme.ACCENT)
        if len(warnings) > _MOST_WARNINGS:
            column.note(f"And {len(warnings) - _MOST_WARNINGS} more: diedrop check lists them all.", theme.ACCENT)
    _draw_settings(Column(ui, settings.inset(theme.PAD, 12)), editor, live, table)


def _draw_damage(column: Column, live: LiveOdds, odds: Odds, tally: Tally) -> None:
    ui, damage = column.ui, tally.damage
    column.label("Mean damage, with no defence")
    figure = f"{damage.value:,.2f}"
    left, right = column.take(42, 0).cut_left(ui.text_width(figure, _FIGURE))
    ui.text(left, figure, _FIGURE, theme.ACCENT)
    if damage.margin:
        ui.text(right.moved(0, 7), damage.plus_or_minus(",.2f"), colour=theme.MUTED)
        ui.area(right, "Interval", tip="The 95% interval. It narrows as more dice are thrown.")
    words, colour = _change(odds.change)
    ui.text(column.take(theme.SMALL.line, 6), words, theme.SMALL, colour)
    _draw_distribution(ui, column.take(92), tally)
    column.pair("Something fires", percent(tally.hit_rate.value))
    if tally.self_damage.value:
        column.pair("Harm to the attacker", _figure(tally.self_damage), theme.BAD)
    if tally.healed.value:
        column.pair("Healing", _figure(tally.healed), theme.GOOD)
    if dice := live.settings.defence:
        defended = live.defended and _figure(live.defended.tally.damage)
        column.pair(f"Against {dice} defence", defended or "…", theme.TEXT if live.defence_settled else theme.FAINT)


def _figure(estimate: Estimate, spec: str = ".2f") -> str:
    """One that is the same in every throw has no interval."""
    return format(estimate if estimate.margin else estimate.value, spec).replace("-", "−")


def _change(change: Estimate | None) -> tuple[str, Colour]:
    if change is None:
        return "Edit the grid to see the change.", theme.FAINT
    if change.low == change.high == 0:
        return "No change from the last edit", theme.MUTED
    if abs(change.value) < 0.005:
        return "Next to no change from the last edit", theme.MUTED
    words = _figure(change, "+.2f")
    if change.within_noise:
        return f"{words}: within the noise", theme.MUTED
    return f"{words} since the last edit", theme.GOOD if change.value > 0 else theme.BAD


def _draw_distribution(ui: Ui, box: Box, tally: Tally) -> None:
    """The bar for no damage is often far the tallest, so it is cut short and given its figure."""
    last = max(tally.percentile(_SHOWN), min(max(tally.damages), _BARS))
    tail = sum(attacks for amount, attacks in tally.damages.items() if amount >= last)
    shown = {amount: attacks for amount, attacks in tally.damages.items() if amount < last} | {last: tail}
    bands = replace(tally, damages=Counter(shown)).bands(_BARS)
    axis, plot = box.cut_bottom(18, 1)
    top, plot = plot.cut_top(16, 0)
    tallest = max((attacks for *_, attacks in bands[1:]), default=tally.throws)
    tallest = max(tallest, min(bands[0][2], tallest * 13 // 10))
    slots = plot.columns(*[1] * max(len(bands), 12), gap=1.5)
    for number, ((low, high, attacks), slot) in enumerate(zip(bands, slots, strict=False)):
        amount = f"{low:,} to {high:,}" if low < high else f"{high:,}"
        if number == len(bands) - 1 and high < max(tally.damages):
            amount = f"{low:,} or more"
        tip = f"{amount} damage in {percent(attacks / tally.throws)} of attacks"
        hovered = ui.area(slot.inset(-0.75, 0), "", key=("band", number), tip=tip).hovered
        bar = slot.cut_bottom(max(min(attacks / tallest, 1) * slot.height, attacks > 0))[0]
        ui.fill(bar, theme.TEXT if hovered else theme.ACCENT if number else theme.FAINT, 1.5)
        if attacks > tallest:
            ui.line([(bar.x - 1, bar.y + 11), (bar.right, bar.y + 6)], theme.PANEL, 3)
        if number % (5 if high < 1000 else 10) == 0:
            ui.text(
                Box.around((slot.centre[0], axis.centre[1]), 70, 16), f"{high:,}", theme.TINY, theme.MUTED, "centre"
            )
    ui.fill(Box(plot.x, plot.bottom, plot.width, 1), theme.LINE)
    ui.text(top, f"No damage: {percent(bands[0][2] / tally.throws)}", theme.TINY, theme.MUTED)
    if len(bands) > 1:
        ui.text(top, f"Most: {max(tally.damages):,}", theme.TINY, theme.MUTED, "right")


def _draw_chances(column: Column, odds: Odds) -> None:
    ui, chances, (names, places) = column.ui, odds.technique_chances, techniques_of(odds.grid)
    earlier = odds.earlier_chances
    column.label("Chance to fire" if odds.tally else "Share of the dice")
    colours = dict(zip(places.tolist(), fills(odds.grid), strict=False))
    widest = 1 if odds.tally else max([*chances.values(), *earlier.values(), 1e-9])
    for place, (key, chance) in enumerate(chances.items()):
        row = column.take(28, 5)
        if not ui.shows(row):
            continue
        ui.area(row, "", key=("chance", key), tip=_chance_tip(odds, chance, earlier.get(key)))
        track, line = row.cut_bottom(6, 1)
        figure, name = line.cut_right(56)
        ui.text(name, names[key], theme.SMALL)
        ui.text(figure, percent(chance), theme.SMALL._replace(bold=True), align="right")
        ui.fill(track, theme.WELL, 3)
        if chance:
            ui.fill(
                track.cut_left(max(track.width * chance / widest, 3))[0], theme.rgb(colours.get(place) or "#ffffff"), 3
            )
        if key in earlier and abs(earlier[key] - chance) > 0.01 * widest:
            ui.fill(Box.around((track.x + track.width * earlier[key] / widest, track.centre[1]), 2, 10), theme.TEXT)
    if not odds.tally:
        column.pair("Read nothing", percent(max(1 - sum(chances.values()), 0)), theme.MUTED)
    column.space(4)


def _chance_tip(odds: Odds, chance: float, earlier: float | None) -> str:
    # For a table this errs on the wide side: it takes the dice of a handful to land as one.
    throws = len(odds.throws.landing)
    words = f"{share(chance * throws, throws):.1%} of {'attacks' if odds.tally else 'dice'}"
    return words if earlier is None else f"{words}; {earlier:.1%} before the last edit"


def _draw_settings(column: Column, editor: Editor, live: LiveOdds, table: Table) -> None:
    plan, combat = live.settings, editor.grid.kind == "weapon"
    most = MAX_DICE - plan.defence
    handful = "" if combat else handful_words(editor.grid.handful)
    if handful:
        column.pair("Its handful", handful)
    else:
        column.stepper("Attack dice" if combat else "Dice", plan.attack, lambda dice: live.set(attack=dice), 1, most)
    if combat:
        column.stepper("Defence dice", plan.defence, lambda dice: live.set(defence=dice), 0, MAX_DICE - plan.attack)
    tables = {table.on(surface): surface.capitalize() for surface in SURFACES}
    tables.setdefault(table, "Your table")
    surface = column
    if not handful:
        die, surface = column.split(2, 3)
        die.dropdown("", list(SHAPES), plan.die, lambda die: live.set(die=die))
    surface.dropdown("", tables, plan.table, lambda table: live.set(table=table))
    aims = {aim: name for aim, name in _AIMS.items() if combat or aim != "best"}
    label, choice = column.split(1, 5.5, gap=0)
    column.ui.text(label.take(theme.ROW), "Aim")
    choice.choice("", aims, "point" if isinstance(live.aim, tuple) else live.aim, partial(_aim, editor, live))
    _draw_progress(column, live)


def _aim(editor: Editor, live: LiveOdds, choice: str) -> None:
    aims: dict[str, Aim] = {"middle": "middle", "best": "best"}
    live.aim_at(aims.get(choice) or live.point or "middle")
    if choice == "point":
        editor.use("aim")


def _draw_progress(column: Column, live: LiveOdds) -> None:
    if not (odds := live.odds):
        return
    throws, row = odds.throws, column.take(theme.SMALL.line, 6)
    words = "{:,} throws at {:.0f}, {:.0f} mm".format(len(throws.landing), *throws.plan.point)
    more, row = row.cut_right(24, 0)
    column.ui.text(row, words if live.settled else "Throwing again…", theme.SMALL, theme.MUTED)
    tell = partial(_tell_assumptions, column.ui, live, odds)
    button(column.ui, more.inset(0, -2), "?", tell, tip="What these figures assume", name="Assumptions")
    if throws.pieces < PIECES or not live.settled:
        column.meter(throws.pieces / PIECES * live.settled, theme.FAINT, 3)


def _tell_assumptions(ui: Ui, live: LiveOdds, odds: Odds) -> None:
    plan = live.settings.but(grid=odds.grid, aim=odds.throws.plan.point, has=live.has_on(odds.grid))
    dialogs.tell(ui, "What these figures assume", "\n".join(plan.assumptions))
