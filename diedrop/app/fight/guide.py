"""The panel that says whose turn it is and what to do next."""

from collections.abc import Iterable
from functools import lru_cache, partial

from diedrop.app.fight.fighters import summary
from diedrop.app.fight.headline import headline
from diedrop.app.fight.pacing import PacedFight, still_to_attack
from diedrop.app.fight.sharing import draw_sharing
from diedrop.app.game.typed import TYPE_TIP
from diedrop.app.kit import Column, theme
from diedrop.app.tray.looks import OWNERS
from diedrop.app.tray.scores import list_scores
from diedrop.games.duel import Allocate, Attack, Defend, Fight, Riposte, Target
from diedrop.games.duel.minions import in_reach
from diedrop.games.duel.setup import MAX_FIGHTERS
from diedrop.games.rolls import dice_words
from diedrop.grid import Grid, Status, Technique
from diedrop.grid.effects import change_words, status_words
from diedrop.wording import capitalised

_MOST_LISTED = 12
_STAGES = {
    "Split": ("allocate",),
    "Initiative": ("initiative",),
    "Attack": ("target", "attack", "riposte"),
    "Defence": ("defend", "defence"),
    "Result": ("pick", "over"),
}
_DOING = {
    "allocate": "splits the dice",
    "initiative": "rolls for initiative",
    "target": "picks a target",
    "attack": "attacks",
    "defend": "weighs a defence",
    "defence": "defends",
    "pick": "picks a cell",
    "riposte": "may riposte",
}


class GuidePanel:
    def __init__(self, screen: PacedFight) -> None:
        self.screen = screen

    def draw(self, column: Column) -> None:
        screen, fight = self.screen, self.screen.state
        if screen.ending:
            screen.ending.draw(column)
        elif screen.viewing is not None or screen.holding:
            self._last_entry(column)
        else:
            _draw_stage(column, fight)
            if screen.allocation:
                screen.allocation.draw(column)
            elif screen.asking:
                self._ask(column, fight)
            else:
                self._watch(column, fight)
            if fight.phase in ("target", "attack"):
                _list_techniques(column, fight.grid, fight.fighters[fight.actor].condition.names)

    def _last_entry(self, column: Column) -> None:
        screen = self.screen
        entry = screen.log.entries[screen.position - 1] if screen.position else None
        _draw_stage(column, screen.before)
        if entry is None:
            column.text("The fight begins", theme.TITLE)
        else:
            words, colour = headline(screen.before, entry.event, screen.state)
            column.text(words, theme.TITLE, colour)
            for line in entry.lines:
                column.text(line, gap=5)
            if isinstance(entry.event, Allocate) and screen.log.state.over:
                column.note(entry.event.revealed)
        column.space()
        if screen.holding:
            column.button("Go on", screen.go_on, "quiet", "Space", "space")
        else:
            column.note("You are looking back. Page Up and Page Down step through the fight.", theme.ACCENT)

    def _watch(self, column: Column, fight: Fight) -> None:
        screen, attack = self.screen, fight.attack
        doing = _DOING["defence" if fight.phase == "defend" and screen.tray.rolling else fight.phase]
        if attack and fight.phase == "attack":
            doing = f"{'ripostes' if attack.is_riposte else 'attacks'} {fight.setup.names[attack.target]}"
        _title(column, fight, f" {doing}")
        if screen.paused and not screen.tray.rolling:
            warning = " Playing on replaces the moves that were undone." if screen.log.can_redo else ""
            column.text(f"The fight is paused.{warning}")
            column.button("Play on", partial(screen.pause, False), "primary", "Space", "space")
        elif screen.working("bot"):
            column.text("Thinking…", colour=theme.MUTED)
            if screen.working("study"):
                column.note("Hard bots begin by studying each weapon, which takes some seconds.")
        elif screen.link and screen.link.status and not screen.tray.rolling:
            column.text(screen.link.status, colour=theme.MUTED)
        elif fight.to_throw:
            column.text(f"{dice_words(fight.to_throw)} in the air.", colour=theme.MUTED)
        if attack and screen.contents.outcome and fight.phase != "riposte" and not screen.tray.rolling:
            list_scores(column, screen.contents.outcome)

    def _ask(self, column: Column, fight: Fight) -> None:
        attack = fight.attack
        if fight.phase == "initiative":
            self._initiative(column, fight)
        elif attack is None:
            self._target(column, fight)
        elif fight.phase == "attack":
            self._attack(column, fight, attack)
        elif fight.phase == "riposte":
            self._riposte(column, fight, attack)
        elif fight.phase == "pick" and in_reach(fight)[1:] and self.screen.contents.outcome:
            _title(column, fight, ", share out the cells")
            draw_sharing(column, fight, self.screen.contents.outcome, self.screen.play)
            return
        elif self.screen.letting_pass:
            self._let_pass(column, fight)
        elif fight.phase == "pick":
            _title(column, fight, ", pick a cell")
            column.text("Click a lit cell to fire it. Bonus actions that beat their cost fire as well.")
            _note_modifiers(column, fight, attack)
        else:
            self._defend(column, fight)
        if self.screen.contents.outcome and fight.phase != "riposte":
            list_scores(column, self.screen.contents.outcome, self.screen.pick)
            _explain_statuses(column, fight.grid, (score.technique for score in self.screen.contents.outcome.choices))

    def _initiative(self, column: Column, fight: Fight) -> None:
        scores = fight.fighters[fight.actor].scores
        _title(column, fight, ", break the tie" if scores else ", roll for initiative")
        column.text(f"Throw {dice_words(fight.to_throw)} anywhere in the tray. The highest total goes first.")
        for name, other in zip(fight.setup.names, fight.fighters, strict=True):
            if other.hp and other.scores and other.scores[:-1] == scores:
                column.pair(name, str(other.scores[-1]))
        self._type_button(column)

    def _target(self, column: Column, fight: Fight) -> None:
        _title(column, fight, ", pick a target")
        for number, seat in enumerate(fight.enemies(fight.actor), 1):
            fighter, attack = fight.fighters[seat], partial(self.screen.play, Target(seat))
            detail = [f"{fighter.hp} hp", f"armour {fighter.protection}" if fighter.protection else ""]
            detail.append("minion" if fight.setup.characters[seat].minion else "")
            column.item(
                f"Attack {fight.setup.names[seat]}", attack, ", ".join(filter(None, detail)), swatch=OWNERS[seat].tint
            )
            column.ui.key(str(number), attack, "Attack that target")

    def _attack(self, column: Column, fight: Fight, attack: Attack) -> None:
        _title(column, fight, f", {'riposte' if attack.is_riposte else 'attack'} {fight.setup.names[attack.target]}")
        column.text(f"Drag your {dice_words(attack.dice)} over the sheet and let go.")
        column.note("A cell can fire if the dice on it add up to more than its cost. A gentle drop scatters least.")
        if any(cell.technique and cell.technique.hazard for cell in fight.grid.cells):
            column.note("Keep clear of the striped cells: they harm you.", theme.BAD)
        _note_modifiers(column, fight, attack)
        self._type_button(column)

    def _defend(self, column: Column, fight: Fight) -> None:
        screen, scored = self.screen, self.screen.contents.outcome
        _title(column, fight, ", defend")
        threat = scored.to_target if scored else ""
        column.text(f"As they lie: {threat or 'no harm'}.", theme.STRONG, theme.BAD if threat else theme.GOOD)
        for remark in scored.remarks if scored else ():
            column.text(remark, theme.STRONG)
        column.text("Flick your dice through theirs to knock them off. One that stays on a cell adds to its cost.")
        if fight.phase == "defend":
            column.stepper("Dice to throw", screen.defending, screen.defend_with, 1, screen.actors_view.most_defence)
            if later := still_to_attack(fight):
                column.note(f"Those you keep serve for the rest of the round, with {later} still to attack.")
            column.button("Do not defend", partial(screen.play, Defend(0)))
        self._type_button(column)

    def _let_pass(self, column: Column, fight: Fight) -> None:
        screen = self.screen
        _title(column, fight, " is in no danger")
        column.text("These dice do no harm as they lie, so the fight goes on by itself.")
        column.button("Go on", partial(screen.play, Defend(0)), "quiet", "Space", "space")
        column.button(
            "Defend anyway", partial(screen.defend_with, 1), tip="For a riposte, or to knock a die onto a hazard"
        )

    def _riposte(self, column: Column, fight: Fight, attack: Attack) -> None:
        _title(column, fight, ", riposte?")
        column.text(
            f"Your defence met a cost exactly. You may throw {dice_words(attack.dice)} back, on your own weapon."
        )
        column.button("Riposte", partial(self.screen.play, Riposte()), "primary", "Enter", "enter")
        column.button("Let it go", partial(self.screen.play, Riposte(take=False)))

    def _type_button(self, column: Column) -> None:
        if self.screen.allowed.typed_rolls:
            column.button("Type a real roll", self.screen.type_throw, tip=TYPE_TIP, key="t")


def _draw_stage(column: Column, fight: Fight) -> None:
    now = next(stage for stage, phases in _STAGES.items() if fight.phase in phases)
    column.label(f"Round {fight.round} · {now}")
    column.stages([stage == now for stage in _STAGES])


@lru_cache(MAX_FIGHTERS)
def _techniques(grid: Grid) -> list[Technique]:
    return list(dict.fromkeys(cell.technique for cell in grid.cells if cell.technique))


def _list_techniques(column: Column, grid: Grid, has: frozenset[str]) -> None:
    """Small cells have no room on the screen for what they do."""
    column.rule()
    techniques = _techniques(grid)
    for technique in techniques[:_MOST_LISTED]:
        if technique.barred(has):
            column.text(f"{technique.name} cannot fire now", theme.LABEL, theme.MUTED, gap=0)
        else:
            column.text(technique.name, theme.LABEL, theme.BAD if technique.hazard else theme.TEXT, gap=0)
        column.text(summary(technique), theme.SMALL, theme.MUTED, gap=5)
    if len(techniques) > _MOST_LISTED:
        column.note("Point at a cell to read any of the others.")
    _explain_statuses(column, grid, techniques[:_MOST_LISTED])


def _explain_statuses(column: Column, grid: Grid, techniques: Iterable[Technique]) -> None:
    for name in dict.fromkeys(name for each in techniques for name in each.named_statuses):
        column.note(f"{capitalised(status_words(name, grid.all_statuses[name]))}.")


def _title(column: Column, fight: Fight, words: str) -> None:
    column.text(fight.setup.names[fight.actor] + words, theme.TITLE, OWNERS[fight.actor].tint)


def _note_modifiers(column: Column, fight: Fight, attack: Attack) -> None:
    name, armour = fight.setup.names[attack.target], fight.fighters[attack.target].protection
    for each in fight.fighters[attack.attacker].statuses:
        if each.begun and (changes := change_words(Status(cost=each.status.cost, damage=each.status.damage))):
            column.note(f"While {each.name}: {changes}.", theme.ACCENT)
    if armour:
        column.note(f"{name}'s armour takes {armour} off the total.")
    if fight.setup.characters[attack.target].minion:
        column.note(f"{name} is a minion: every cell that beats its cost fires, and any damage fells it.")
    if in_reach(fight)[1:]:
        column.note("Those cells may go to different minions.")
