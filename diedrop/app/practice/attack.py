"""One attack after another on a weapon grid, with the same person throwing for both sides."""

from dataclasses import dataclass
from functools import partial

from diedrop import defaults
from diedrop.app.kit import Column, theme
from diedrop.app.tray.handful import THROW_HINT
from diedrop.app.tray.looks import OWNERS
from diedrop.app.tray.marks import Mark
from diedrop.app.tray.scores import list_scores, score_marks, sweep_at
from diedrop.app.tray.view import TrayView
from diedrop.attack import MAX_ARMOUR, AttackSequence, Outcome
from diedrop.dice import MAX_DICE, Landing
from diedrop.grid import Grid
from diedrop.grid.effects import status_words
from diedrop.solids import SHAPES

ATTACKER, DEFENDER = OWNERS[:2]
PAUSE = 0.8  # seconds to see where the dice fell, before the blanks are lifted
_STEPS = {"attack": "Attack", "lift": "Lift the blanks", "defence": "Defend", "pick": "Fire a cell"}


@dataclass
class Pools:
    attack: int = defaults.ATTACK
    attack_die: str = "d6"
    defence: int = defaults.DEFENCE
    defence_die: str = "d6"
    armour: int = 0


class AttackPractice:
    def __init__(self, tray: TrayView, grid: Grid, pools: Pools) -> None:
        self.tray, self.grid, self.pools = tray, grid, pools
        self.sequence = AttackSequence(grid)
        self.damages: list[int] = []
        self.rounds_left: dict[str, int] = {}  # of the attacker's statuses. Each attack is a round
        self.begin()

    def begin(self) -> None:
        self.step, self.remark = "attack", ""
        self.outcome: Outcome | None = None
        self.tray.screen.timers.clear()
        self.tray.lay(None)
        self._offer()

    def _offer(self) -> None:
        self.tray.ask([self.pools.attack_die] * self.pools.attack, ATTACKER, self._attacked, afresh=True)

    def _attacked(self, landing: Landing) -> None:
        fresh = AttackSequence(self.grid, defence_dice=self.pools.defence)
        self.sequence = fresh.landed(landing, self.tray.tray.die_size)
        kept = landing.keeping(self.sequence.lying)
        out, lying = int(landing.out.sum()), int(kept.present.sum())
        counts = (
            (lying, "on a technique"),
            (len(landing.kind) - lying - out, "on no technique"),
            (out, "out of the tray"),
        )
        self.remark = ", ".join(f"{count} {where}" for count, where in counts if count) + "."
        self.step, self.outcome = "lift", None
        self.tray.screen.after(PAUSE, partial(self._lift, kept))

    def _lift(self, kept: Landing) -> None:
        self.tray.lift(kept.present)
        self.tray.lay(kept, ATTACKER)
        self._go_on(self.sequence)

    def _defence_landed(self, landing: Landing) -> None:
        self._go_on(self.sequence.landed(landing, self.tray.tray.die_size, len(landing.kind) - self.pools.attack))

    def _skip_defence(self) -> None:
        self._go_on(self.sequence.undefended())

    def _go_on(self, sequence: AttackSequence) -> None:
        self.tray.cancel()
        self.sequence, self.step = sequence, sequence.waits_for
        self.outcome = self._resolved()
        if self.step == "defence":
            dice = [self.pools.defence_die] * self.pools.defence
            self.tray.ask(dice, DEFENDER, self._defence_landed, *sweep_at(self.grid, self.outcome))
        elif not self.outcome.choices:
            self._fire(-1)

    def _fire(self, cell: int) -> None:
        self.step, self.outcome = "done", self._resolved(cell)
        self.damages.append(self.outcome.damage)
        lasting = {name: rounds - 1 for name, rounds in self.rounds_left.items() if rounds > 1}
        self.rounds_left = lasting | {name: self.grid.all_statuses[name].rounds for name in self.outcome.self_statuses}
        self._offer()

    def _resolved(self, pick: int | None = None) -> Outcome:
        armour = self.pools.armour if self._pierces else 0
        return self.sequence.resolved(armour=armour, pick=pick, has=self.grid.condition(self.rounds_left)).outcome()

    @property
    def _pierces(self) -> bool:
        return any(each.pierce for each in self.grid.techniques.values())

    @property
    def marks(self) -> list[Mark]:
        if self.outcome is None or self.tray.rolling:
            return []
        return score_marks(self.outcome, self._fire if self.step == "pick" else None, self.step == "done")

    def guide(self, column: Column) -> None:
        step = "attack" if self.step == "done" and self.tray.rolling else self.step
        self._draw_steps(column, step)
        if step == "attack":
            column.text("Attacker, throw", theme.TITLE, ATTACKER.tint)
            column.text("Pick up the red dice, drag them over the sheet and let go. Aim for the coloured cells.")
            column.note(THROW_HINT)
        elif step == "lift":
            column.text("Blanks are lifted", theme.TITLE)
            column.text(self.remark)
        elif step == "defence":
            column.text("Defender, throw", theme.TITLE, DEFENDER.tint)
            column.text("Knock the red dice off their cells. A blue die that stays on a cell adds to its cost.")
            column.button("Skip the defence", self._skip_defence if self.tray.asking else None, key="enter")
        elif step == "pick":
            column.text("Attacker, choose", theme.TITLE, ATTACKER.tint)
            column.text("Click a lit cell to fire it.")
        elif self.outcome:
            self._draw_result(column, self.outcome)
        if self.outcome and step != "attack":
            list_scores(column, self.outcome, self._fire if step == "pick" else None, step == "done")

    def _draw_steps(self, column: Column, step: str) -> None:
        number = [*_STEPS, "done"].index(step)
        column.label(f"Step {number + 1} of {len(_STEPS)}: {_STEPS[step]}" if step in _STEPS else "Result")
        column.stages([each <= number for each in range(len(_STEPS))])

    def _draw_result(self, column: Column, outcome: Outcome) -> None:
        hit = any(not score.technique.hazard for score in outcome.fired)
        title = (outcome.to_target.capitalize() or "A hit") if hit else "A miss"
        column.text(title, theme.TITLE, theme.GOOD if hit else theme.TEXT)
        for remark in outcome.remarks:
            column.text(remark, colour=theme.BAD if outcome.self_damage > outcome.healed else theme.TEXT)
        column.text("Pick up the red dice to attack again.")
        if len(self.damages) > 1:
            column.note(f"{len(self.damages)} attacks, {sum(self.damages) / len(self.damages):.1f} damage on average.")

    def controls(self, column: Column) -> None:
        pools = self.pools
        column.stepper("Attack", pools.attack, partial(self._change, "attack"), 1, MAX_DICE - pools.defence)
        column.dropdown("Attacker's die", SHAPES, pools.attack_die, partial(self._change, "attack_die"))
        column.space()
        column.stepper("Defence", pools.defence, partial(self._change, "defence"), 0, MAX_DICE - pools.attack)
        column.dropdown("Defender's die", SHAPES, pools.defence_die, partial(self._change, "defence_die"))
        if self._pierces:
            column.stepper("Armour", pools.armour, partial(self._change, "armour"), 0, MAX_ARMOUR)
        for name in self.grid.own_statuses:
            tip = status_words(name, self.grid.all_statuses[name]).capitalize()
            column.toggle(f"Attacker is {name}", name in self.rounds_left, partial(self._set_status, name), tip)

    def _set_status(self, name: str, has: bool) -> None:
        if has:
            self.rounds_left[name] = self.grid.all_statuses[name].rounds
        else:
            del self.rounds_left[name]
        self.begin()

    def _change(self, name: str, value: object) -> None:
        setattr(self.pools, name, value)
        self.damages = []
        self.begin()
