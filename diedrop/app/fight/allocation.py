"""One person's secret split of their dice."""

from collections.abc import Callable
from functools import partial

from diedrop.app.fight.tray_contents import FightView
from diedrop.app.kit import Box, Column, theme
from diedrop.app.tray.dice import draw_die
from diedrop.app.tray.looks import OWNERS
from diedrop.games.duel import Allocate, DropHelm, Event, Fight, Flee
from diedrop.games.duel.splits import scaled
from diedrop.games.rolls import dice_words
from diedrop.grid.effects import change_words

PRESETS = {"Balanced": (1, 6, 3), "Quick": (3, 6, 1), "All-out": (0, 1, 0), "Guarded": (0, 1, 1)}
_INITIATIVE, _OFFENCE, _DEFENCE = range(3)


class AllocationForm:
    """The parts always add up to the pool: a die given to one is taken from another."""

    def __init__(self, log: FightView, seat: int, play: Callable[[Event], object], covered: bool) -> None:
        self.fight, self.seat, self.play = log.state, seat, play
        self.dice = self.fight.fighters[self.seat].dice
        events = [entry.event for entry in log.entries]
        # Whoever has just dropped a helm is still alone at the screen.
        self.covered = covered and events[-1:] != [DropHelm(self.seat)]
        earlier = [event for event in events if isinstance(event, Allocate) and event.fighter == self.seat]
        last = (earlier[-1].initiative, earlier[-1].offence, earlier[-1].defence) if earlier else ()
        self.parts = list(scaled(last if any(last) else PRESETS["Balanced"], self.dice))

    def is_for(self, fight: Fight, seat: int) -> bool:
        """Whether this fighter has the same choice to make as when the form was opened."""
        if (seat, fight.round) != (self.seat, self.fight.round) or fight.setup is not self.fight.setup:
            return False
        return fight.fighters[seat] == self.fight.fighters[seat]

    def draw(self, column: Column) -> None:
        name, tint = self.fight.setup.names[self.seat], OWNERS[self.seat].tint
        if self.covered:
            column.text(f"{name}, take the screen", theme.TITLE, tint)
            column.text("Everyone else, look away: the split is secret.")
            column.button("Show my dice", partial(setattr, self, "covered", False), "primary", key="enter,space")
            return
        fighter, rolled = self.fight.fighters[self.seat], self.fight.setup.rules.rolled_initiative
        column.text(f"{name}, split {dice_words(self.dice)}", theme.TITLE, tint, gap=4)
        costs = [f"{-fighter.armour:+} for armour"] if fighter.armour else []
        costs += [f"{each.status.dice:+} while {each.name}" for each in fighter.statuses if each.status.dice]
        if costs:
            column.note(", ".join([f"A pool of {fighter.pool}", *costs]).replace("-", "−") + ".")
        for each in fighter.statuses:
            if changes := change_words(each.status.model_copy(update={"dice": 0})):
                column.note(f"While {each.name}: {changes}.", theme.ACCENT)
        more = fighter.condition.change
        if more.initiative or more.offence or more.defence:
            dice = fighter.after_statuses(*self.parts)
            column.note("That leaves {} for initiative, {} for offence and {} for defence.".format(*dice))
        hints = {
            "Initiative": "The highest roll goes first." if rolled else "Most dice goes first.",
            "Offence": "Dropped on your weapon.",
            "Defence": "Thrown at their dice.",
        }
        for part, (label, hint) in enumerate(hints.items()):
            column.stepper(label, self.parts[part], partial(self._set, part), 0, self.dice, tip=hint)
            column.space(-6)
            self._draw_dice(column, self.parts[part], hint)
        presets = {label: list(scaled(shares, self.dice)) for label, shares in PRESETS.items()}
        actions = [(label, partial(setattr, self, "parts", parts)) for label, parts in presets.items()]
        for pair in (actions[:2], actions[2:]):
            column.buttons(dict(pair), chosen=[label for label, parts in presets.items() if parts == self.parts][:1])
        initiative, offence, defence = self.parts
        lock = partial(self.play, Allocate(self.seat, initiative, offence, defence))
        column.button("Lock in", lock, "primary", "Enter", "enter")
        if fighter.helm:
            tip = "One die more and one armour less, for the rest of the fight"
            column.button("Drop the helm", partial(self.play, DropHelm(self.seat)), tip=tip)
        column.button("Flee", partial(self.play, Flee(self.seat)), "quiet", "Leave the fight alive, and give it up")

    def _draw_dice(self, column: Column, count: int, hint: str) -> None:
        row, die = column.take(26, 0), self.fight.setup.characters[self.seat].pool.die
        column.ui.fill(row, theme.WELL, theme.RADIUS)
        step = min(24, (row.width - 30) / max(count - 1, 1))
        for index in range(count):
            draw_die(column.ui, Box(row.x + 4 + index * step, row.y + 2, 22, 22), die, None, OWNERS[self.seat])
        column.note(hint)

    def _set(self, part: int, dice: int) -> None:
        change = dice - self.parts[part]
        others = [other for other in (_OFFENCE, _DEFENCE, _INITIATIVE) if other != part]
        other = next(other for other in others if self.parts[other] >= change)
        self.parts[other] -= change
        self.parts[part] = dice
