"""The row of fighters above the tray: health, what is on them, and whose turn it is."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from math import ceil

from diedrop.app.kit import Box, Column, Ui, dialogs, focus_ring, theme
from diedrop.app.tray.dice import draw_die
from diedrop.app.tray.looks import OWNERS
from diedrop.app.tray.sheet import draw_sheet
from diedrop.games.duel import Character, Fight
from diedrop.games.duel.setup import MAX_FIGHTERS
from diedrop.games.rolls import dice_words
from diedrop.grid import Grid, Technique
from diedrop.grid.effects import change_words
from diedrop.render.labels import effect_of

_CARD, _LOW_CARD, _GAP = 92, 60, 6
_MOST_IN_A_ROW = 6
DRAIN = 1.2  # seconds for lost health to run out of the bar
PLAYERS = {"person": "Person", "easy": "Easy bot", "hard": "Hard bot"}
_PLACES = ("1st", "2nd", "3rd", *(f"{place}th" for place in range(4, MAX_FIGHTERS + 1)))


def height_for(fight: Fight) -> float:
    return _CARD if len(fight.fighters) <= _MOST_IN_A_ROW else 2 * _LOW_CARD + _GAP


def _cards(box: Box, count: int) -> list[Box]:
    if count <= _MOST_IN_A_ROW:
        return box.columns(*[1] * count)
    return [card for row in box.rows(1, 1, gap=_GAP) for card in row.columns(*[1] * ceil(count / 2), gap=_GAP)][:count]


def draw_number(ui: Ui, box: Box, seat: int) -> None:
    """A fighter's number, on their colour."""
    look = OWNERS[seat]
    ui.fill(box, look.body, 6)
    ui.outline(box, look.trim or look.tint, 6, 1.5)
    ui.text(box.inset(-4, 0), str(seat + 1), theme.LABEL, look.ink, "centre")


def draw_fighters(
    ui: Ui,
    box: Box,
    fight: Fight,
    active: Collection[int],
    wounds: Mapping[int, int],
    since: float,
    target: Callable[[int], object] | None,
) -> None:
    """`wounds` were taken at the time `since`. One below 0 is healing."""
    count = len(fight.fighters)
    left = max(1 - (ui.now - since) / DRAIN, 0) if any(wounds.values()) else 0
    if left:
        ui.again()
    for seat, card in enumerate(_cards(box, count)):
        name, character = fight.setup.names[seat], fight.setup.characters[seat]
        aim = partial(target, seat) if target and seat in fight.enemies(fight.actor) else None
        hint = "Click to attack." if aim else "Click to see the weapon."
        tip = "\n".join([name, *_about(fight, seat), *_statuses(fight, seat), *_notes(fight, seat), hint])
        control = ui.area(card, f"Fighter {name}", click=aim or partial(show_weapon, ui, name, character), tip=tip)
        ui.fill(card, theme.CARD if seat in active or control.hovered else theme.PANEL, theme.RADIUS + 4)
        if seat in active or aim:
            ui.outline(card, theme.ACCENT if aim else OWNERS[seat].tint, theme.RADIUS + 4, 3 if seat in active else 1.5)
        _draw_card(
            ui,
            card.inset(12, 8) if count <= _MOST_IN_A_ROW else card.inset(8, 4),
            fight,
            seat,
            wounds.get(seat, 0),
            left,
        )
        focus_ring(ui, control)


def _draw_card(ui: Ui, box: Box, fight: Fight, seat: int, wound: int, left: float) -> None:
    fighter, character, look = fight.fighters[seat], fight.setup.characters[seat], OWNERS[seat]
    roomy = box.width > 300
    low = box.height < _LOW_CARD
    top, rest = box.cut_top(25 if low else 28, 3)
    icon, top = top.cut_left(24, 6)
    draw_number(ui, icon.centred(24, 22), seat)
    if roomy:
        icon, top = top.cut_left(26, 6)
        draw_die(ui, icon, character.pool.die, None, look)
    health = f"{fighter.hp} / {character.hp}" if roomy else str(fighter.hp)
    health = "" if fighter.fled_with else f"{-wound:+}   {health}" if wound else health
    right, top = top.cut_right(ui.text_width(health, theme.HEADING))
    steady = theme.TEXT if fighter.hp else theme.FAINT
    ui.text(right, health, theme.HEADING, theme.BAD if wound > 0 else theme.GOOD if wound else steady, "right")
    ui.text(
        top, fight.setup.names[seat], theme.HEADING if roomy else theme.STRONG, look.tint if fighter.hp else theme.FAINT
    )

    bar, rest = rest.cut_top(5 if low else 8, 3)
    most = max(character.hp, fighter.hp + wound)
    ui.fill(bar, theme.WELL, 4)
    for hp, colour in ((fighter.hp + wound * left, theme.TEXT), (fighter.hp, look.tint)):
        if hp:
            ui.fill(bar.cut_left(max(bar.width * hp / most, 8))[0], colour, 4)

    small = theme.SMALL if roomy else theme.TINY
    ink = theme.ACCENT if fighter.statuses and fighter.hp else theme.TEXT
    if low:
        side = fight.setup.seats[seat].side
        ui.text(rest, " · ".join([*([f"side {side}"] if side else []), *_notes(fight, seat)]), small, ink)
        return
    first, second = rest.rows(1, 1, gap=0)
    ui.text(first, " · ".join(_about(fight, seat)), small, theme.MUTED)
    ui.text(second, " · ".join(_notes(fight, seat)), small, ink)


def _about(fight: Fight, seat: int) -> list[str]:
    fighter, place = fight.fighters[seat], fight.setup.seats[seat]
    alone = [each.player for each in fight.setup.seats].count("person") == 1
    parts = [
        "You" if alone and place.player == "person" else PLAYERS[place.player],
        f"side {place.side}" if place.side else "",
        "minion" if place.character.minion else "",
        f"armour {fighter.armour}{' with helm' if fighter.helm else ''}" if fighter.armour else "",
        f"{place.character.weapon.name}, {fighter.pool}{place.character.pool.die}",
    ]
    return [part for part in parts if part]


def _statuses(fight: Fight, seat: int) -> list[str]:
    """What each status does, and for how long."""
    statuses = fight.fighters[seat].statuses
    return [
        f"{each.name}: {change_words(each.status) or 'it lasts'} until round {each.until} ends" for each in statuses
    ]


def _notes(fight: Fight, seat: int) -> list[str]:
    fighter = fight.fighters[seat]
    gone = "Fled" if fighter.fled_with else "Fallen"
    if fight.over and seat in fight.winners:
        return ["Winner" if fighter.hp else f"{gone}, on the winning side"]
    if not fighter.hp:
        return [gone]
    notes = [each.name if each.begun else f"{each.name} next round" for each in fighter.statuses]
    if fight.over:
        return notes
    if fight.phase == "allocate":
        if any(split := (fighter.initiative, fighter.offence, fighter.defence)):
            return [*notes, "split {} / {} / {}".format(*split)]
        return [*notes, "dice split" if fighter.allocated else f"{dice_words(fighter.dice)} to split"]
    if seat in fight.order:
        notes.append(f"goes {_PLACES[fight.order.index(seat)]}")
    parts = {"offence": fighter.offence, "defence": fighter.defence}
    return notes + [f"{dice} {part}" for part, dice in parts.items() if dice]


def show_weapon(ui: Ui, name: str, character: Character) -> None:
    body = partial(draw_weapon, grid=character.weapon, height=520)
    dialogs.Dialog(ui, f"{name}: {character.weapon.name}", body, cancel="Close", width=440)


def summary(technique: Technique) -> str:
    kind = "Hazard, cost" if technique.hazard else "Bonus, cost" if technique.bonus else "Cost"
    return f"{kind} {technique.cost}: {effect_of(technique) or 'no effect'}"


def draw_weapon(column: Column, grid: Grid, height: float) -> Box:
    """The whole sheet, as large as fits. Gives the box that it fills."""
    scale = min(column.box.width / grid.sheet[0], height / grid.sheet[1])
    box = column.take(grid.sheet[1] * scale).centred(grid.sheet[0] * scale)
    draw_sheet(column.ui, grid, box)
    return box
