"""The table of Lumen De Tenebris: the squad, the action in hand, the enemy and the log."""

from collections import Counter
from functools import partial

from diedrop.app.game.typed import TYPE_TIP
from diedrop.app.kit import Box, Column, Point, fixed_panel, panel, theme
from diedrop.app.lumen import adjust, enemy, results
from diedrop.app.lumen.art import die_place
from diedrop.app.lumen.card_picker import CardPicker
from diedrop.app.lumen.squad import draw_squad
from diedrop.app.story.forms import FormValue, or_none
from diedrop.app.story.screen import StoryScreen
from diedrop.app.tray.dice import draw_die
from diedrop.app.window import App
from diedrop.games.log import Log
from diedrop.games.lumen import STORY, Setup, State, moves
from diedrop.games.lumen.narration import ENEMY
from diedrop.games.lumen.row import DIE
from diedrop.games.lumen.seating import GM
from diedrop.games.lumen.state import PLACES, Action
from diedrop.games.rolls import Roll, Rolled, dice_words
from diedrop.wording import listing, sentence

_REST, _FLIGHT = 0.5, 0.55  # seconds for which thrown dice lie, and then for which they fly to their cards
_LOW_ROW = 104
_MAKE_ONE = ""  # no card has this name
_FEW = 5  # characters who fit above the cards; more take the whole width


class LumenScreen(StoryScreen[Setup, State, moves.Move]):
    game = STORY
    help = ("lumen", "throwing")

    def __init__(self, app: App, log: Log[Setup, State, moves.Move]) -> None:
        landscape = sorted(app.table.tray_for().inside, reverse=True)
        super().__init__(app, log, log.setup.cards.name, app.table.but(tray=tuple(landscape)))
        self.picker: CardPicker | None = None
        self.complication = FormValue(moves.Complicate(""))
        self._dealing: dict[int, Point] = {}  # for each place, where on the sheet its die came to rest
        self._landed_at = 0.0

    def changed(self) -> None:
        state, old = self.state, self.picker
        self._dealing, self.picker = {}, None
        self.lay_latest_roll()
        if state.roll:
            self.ask_roll(state.roll, self._landed)
        elif (to_act := self._to_act_here) and not (state.action or state.over or state.enemy == "complicating"):
            self.picker = CardPicker(
                self.ui, state, old.move if old and old.who in to_act else moves.Lay(to_act[0], ())
            )

    @property
    def _to_act_here(self) -> list[str]:
        names = self.rules.seating.names(self.state)
        here = [name for seat, name in enumerate(names) if seat != GM and self.plays_here(seat)]
        return [each.name for each in self.state.to_act if each.name in here]

    def undo(self) -> None:
        """Cards that are taken back stay laid out, ready to be changed."""
        event = self.log.entries[-1].event
        super().undo()
        if isinstance(event, moves.Lay):
            self.picker = CardPicker(self.ui, self.state, event)

    def adjust(self) -> None:
        adjust.adjust(self, self._acting or next(iter(self.state.squad)))

    @property
    def _acting(self) -> str | None:
        return self.state.action.who if self.state.action else self.picker.who if self.picker else None

    def _set_objective(self, name: str | None) -> None:
        if name == _MAKE_ONE:
            enemy.make_objective(self.ui, self._make_objective)
        elif self.picker:
            self.picker.set_objective(name)

    def _make_objective(self, move: moves.MakeObjective) -> None:
        self.play(move)
        if not self.link:  # over a link, the card comes later
            self._set_objective(list(self.state.setup.cards.objectives)[-1])

    def _pick(self, who: str) -> None:
        if who != self._acting and (who in self._to_act_here or not self.link):
            self.picker = CardPicker(self.ui, self.state, moves.Lay(who, ()))

    def _landed(self, rolled: Rolled) -> None:
        """The roll is shown at once; the dice are only then seen to go to their cards."""
        action = self.state.action
        self.play(rolled)
        if action and not action.kept:
            dealt = action.row.places if action.rerolling is None else [action.rerolling]
            dice = sorted(rolled.dice, key=lambda die: -die.face)
            self._dealing = {place: (die.x, die.y) for place, die in zip(dealt, dice, strict=True)}
            self._landed_at = self.ui.now
            self.after(_REST, partial(self.tray.lay, None))
            self.after(_REST + _FLIGHT, self._dealing.clear)

    def draw_table(self, box: Box) -> None:
        ui, state = self.ui, self.state
        side, main = box.cut_right(max(310, box.width * 0.24), 12)
        squad, main = main.cut_top(74, 10)
        if len(state.living) > _FEW:
            squad, side = box.cut_top(squad.height)[0], side.cut_top(squad.height, 10)[1]
        draw_squad(ui, squad, state, self._acting, self._pick if self.picker and self.live else None)
        plan, log = side.cut_top(side.height * 0.42)
        with panel(ui, plan, "enemy") as column:
            enemy.draw_enemy(column, state, self.play, self.live)
        self.log_panel(log)
        column = Column(ui, main)
        if self.viewing is not None and not (state.action and state.action.row.dice):
            self.draw_looking_back(_middle(column))
        elif state.over:
            self.draw_ending(middle := _middle(column))
            if state.living:
                go_on = partial(self.app.leave_for, self.rules.name, state)
                middle.button("Next mission", go_on, tip="Set up another game with those who lived")
        elif state.action and (state.roll or self._dealing):
            self._draw_throwing(column, state.action)
        elif state.action:
            self._draw_results(column, state.action)
        elif self.picker:
            self._draw_picker(column, self.picker)
        elif state.to_act and state.enemy not in ("rolling", "complicating"):
            acting = listing(each.name for each in state.to_act)
            self._prompt(column, "The squad is choosing cards", f"Still to act, at another screen: {acting}.")
        else:
            self._draw_enemy_turn(column)

    def _prompt(self, column: Column, heading: str, hint: str, roll: Roll | None = None) -> None:
        box = column.take(52)
        if roll and self.allowed.typed_rolls and (self.log.asked or not self.link):
            right, box = box.cut_right(190)
            type_it = partial(self.type_roll, roll, self.play) if self.live else None
            Column(self.ui, right.centred(190, theme.ROW)).button("Type a real roll", type_it, tip=TYPE_TIP, key="t")
        first, second = box.rows(1.3, 1, gap=0)
        self.ui.text(first, f"Round {self.state.round}  ·  {heading}", theme.HEADING)
        self.ui.text(second, hint, theme.SMALL, theme.MUTED)

    def _draw_picker(self, column: Column, picker: CardPicker) -> None:
        ui, cards = self.ui, self.state.setup.cards
        hint = f"Lay out 1 to {PLACES} cards; the highest die goes to the leftmost."
        if len(self.state.to_act) > 1:
            hint += " To let someone else go first, click them above."
        self._prompt(column, f"{picker.who}, what matters most?", hint)
        foot, rest = column.rest.cut_bottom(58, 10)
        hand, rest = rest.cut_bottom(82, 4)
        key, row = rest.cut_bottom(20, 0)
        picker.draw_row(row)
        words = "Chances are exact for each place. A speciality ★ rerolls a 0, and a 1 too if its Tactic follows."
        if self.state.squad[picker.who].free_rerolls:
            words = "Chances count the free rerolls: each goes to the leftmost 0, or 1 that holds back a Tactic."
        ui.text(key, words, theme.TINY, theme.FAINT)
        picker.draw_hand(hand)
        aim, objective, go = (Column(ui, each) for each in foot.columns(1.7, 1.1, 0.9))
        lay = partial(self.play, picker.move) if picker.ready else None
        aim.field("What are you trying to do?", picker.aim, partial(setattr, picker, "aim"), enter=lay)
        objectives = or_none("None", {_MAKE_ONE: "Make one up…"} | {name: name for name in cards.objectives})
        objective.dropdown("The GM's Objective", objectives, picker.objective, self._set_objective)
        go.label(" ")
        tip = "The order is then fixed." if lay else "Lay out a card first."
        go.button("Take up the dice", lay, "primary", tip, "enter")
        picker.draw_held()

    def _draw_throwing(self, column: Column, action: Action) -> None:
        ui, roll = self.ui, self.state.roll
        if roll is None:
            self._prompt(column, f"{action.who}'s dice", "")
        elif action.rerolling is None:
            self._prompt(column, f"{action.who}, throw {dice_words(len(roll.dice))}", "One die a card.", roll)
        else:
            self._prompt(
                column, f"{action.who}, reroll {action.cards[action.rerolling]}", "The new result stands.", roll
            )
        undealt = set(self._dealing) if action.rerolling is None else {action.rerolling}
        slots = results.draw_row(ui, column.take(_LOW_ROW, 14), self.state, action, undealt)
        self.tray.draw(column.rest)
        if self._dealing and not self.tray.lying:
            share = min(max(ui.now - self._landed_at - _REST, 0) / _FLIGHT, 1)
            share = share * share * (3 - 2 * share)
            for place, spot in self._dealing.items():
                start, end = self.tray.point(*spot), die_place(slots[place])
                at = (start[0] + (end.centre[0] - start[0]) * share, start[1] + (end.centre[1] - start[1]) * share)
                draw_die(ui, Box.around(at, end.width, end.height), DIE, action.row.dice[place])
            ui.again()

    def _draw_results(self, column: Column, action: Action) -> None:
        ui, state = self.ui, self.state
        offered = results.worth_offering(state, action)
        if action.steps:
            self._prompt(column, f"{action.who}, choose", f"{action.cards[action.steps[0].place]} leaves it to you.")
        else:
            hint = "Reroll if you dare, or take what the dice give." if offered else "Tell how it goes."
            self._prompt(column, f"{action.who}'s results", hint)
        most = max(Counter(move.place for move in offered).values(), default=0)
        under, row = column.rest.cut_bottom(max(144, (most + 1) * (theme.ROW + theme.GAP)), 12)
        results.draw_row(ui, row, state, action, set())
        if self.link and not self.log.asked:
            return
        if action.steps and self.live:
            with panel(ui, under, "choices") as choices:
                choices.heading(f"{action.cards[action.steps[0].place]}: which is it to be?")
                results.draw_choices(choices, state, self.play)
        elif self.live:
            foot, under = under.cut_bottom(theme.ROW)
            results.draw_rerolls(ui, under, action, offered, self.play)
            stand = partial(self.play, moves.Stand())
            Column(ui, foot.cut_right(260)[0]).button("Take these results", stand, "primary", key="enter")

    def _draw_enemy_turn(self, column: Column) -> None:
        ui, state, plan = self.ui, self.state, self.state.plan
        scheming = plan is not None and not plan.succeeded
        if plan and state.roll:
            self._prompt(column, "GM, throw for the enemy", f"The stage at stake: {plan.stages[plan.done]}", state.roll)
        elif state.enemy == "complicating":
            self._prompt(column, "GM, add a complication", "The enemy rolled 1: the squad is at a disadvantage.")
        elif not state.living:
            self._prompt(column, "The squad has fallen", "Send in someone new, or end the game.")
        elif state.enemy == "ready":
            self._prompt(column, "The enemy's turn", "Everyone has acted.")
        else:
            self._prompt(column, "The round is over", "Tell what the enemy did, and what the squad now faces.")
        foot, tray = column.rest.cut_bottom(164, 12)
        self.tray.draw(tray)
        faces, buttons = fixed_panel(ui, foot).split(1, 1, gap=20)
        self._draw_enemy_faces(faces)
        if not self.plays_here(GM):
            return
        if state.enemy == "complicating":
            enemy.draw_complicating(buttons, state, self.complication, self.play)
        elif not state.living:
            buttons.button("A new character…", partial(adjust.enlist, self), "primary")
        elif not state.roll:
            due = scheming and state.enemy == "ready"
            if due:
                buttons.button("Take up the enemy's die", partial(self.play, moves.EnemyActs()), "primary", key="enter")
            elif not scheming:
                buttons.button("Begin a plan…", partial(enemy.begin_plan, ui, state, self.play))
            label, go = f"Begin round {state.round + 1}", partial(self.play, moves.NextRound())
            buttons.button(label, go, "plain" if due else "primary", key="" if due else "enter")

    def _draw_enemy_faces(self, column: Column) -> None:
        event = self.log.entries[-1].event if self.position else None
        rolled = event.faces[0] if isinstance(event, Rolled) and not self.state.roll else None
        for face, meaning in enumerate(ENEMY):
            row = column.take(43, 5)
            if face == rolled:
                self.ui.fill(row.inset(-4, 0), theme.CONTROL, theme.RADIUS)
            icon, words = row.cut_left(43, 10)
            draw_die(self.ui, icon.inset(4), DIE, face)
            colour = theme.TEXT if rolled in (None, face) else theme.FAINT
            self.ui.text(words, sentence(meaning), theme.SMALL._replace(bold=face == rolled), colour)


def _middle(column: Column) -> Column:
    return Column(column.ui, column.box.centred(460, 260))
