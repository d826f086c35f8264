"""The panel that says what to do next in Shooting the Dice, and offers the legal moves."""

from functools import partial

from diedrop.app.game.typed import TYPE_TIP
from diedrop.app.kit import Column, focus_ring, theme
from diedrop.app.shooting import dialogs
from diedrop.app.story.forms import or_none
from diedrop.app.tray.dice import draw_die
from diedrop.games.legal import refusal
from diedrop.games.rolls import Roll
from diedrop.games.shooting import RULES, State, legal_moves, moves
from diedrop.games.shooting.narration import MEANINGS, chapter, part
from diedrop.games.shooting.odds import chances
from diedrop.games.shooting.sheets import Suit
from diedrop.games.shooting.state import OUTCOMES, TRACKS, Outcome, Player, Role
from diedrop.wording import sentence

_COLOURS = {"wise": theme.GOOD, "legwork": theme.ACCENT, "trouble": theme.BAD}
_VERDICTS = {
    "wise": "You get what you wanted.",
    "legwork": "You get part of it, and the door stays open.",
    "trouble": "You fail, and it hurts: {} is {}.",
}


class TurnPanel:
    """Holds what has been typed and picked for the next move."""

    def __init__(self, screen: dialogs.Screen) -> None:
        self.screen = screen
        self.where = self.aim = ""
        self.roles: dict[Suit, Role] = {}
        self.sides: tuple[Player, Player | None] | None = None  # who triggers the action, and who opposes it

    def is_here(self, player: Player) -> bool:
        """False for those who play on other computers."""
        return self.screen.plays_here(self.screen.state.setup.players.index(player))

    def resume(self, undone: object) -> None:
        """What was written for a move that is taken back returns to its form, ready to be changed."""
        match undone:
            case moves.Frame(where, present, minor):
                self.where, self.roles = where, dict.fromkeys(present, "self")
                self.roles.update(dict.fromkeys(minor, "minor"))
            case moves.Trigger(by, _, against, aim):
                self.aim, self.sides = aim, (by, against)

    def draw(self, column: Column) -> None:
        state = self.screen.state
        if not state.scene:
            self._framing(column, state)
            return
        column.label(chapter(state))
        if state.scene.where.strip():
            column.text(state.scene.where, theme.ITALIC)
        if state.roll:
            self._rolling(column, state)
        elif state.waiting:
            self._drawing(column, state)
        else:
            self._acting(column, state)

    def _framing(self, column: Column, state: State) -> None:
        character = state.setup.character(state.turn)
        if not self.is_here(state.turn):
            column.heading(f"{character.name} is framing a scene")
            return
        column.heading(f"{character.name}, frame a scene")
        if character.story.strip():
            column.note(f"Your story: {character.story}")
        column.field("Where are you, and why?", self.where, partial(setattr, self, "where"), lines=2)
        roles = {suit: self.roles.get(suit, "watching") for suit in state.setup.suits if suit != state.turn}
        dialogs.role_rows(column, state, roles, self.roles.__setitem__)
        column.space(4)
        column.button("Begin the scene", partial(self._frame, roles), "primary")

    def _frame(self, roles: dict[Suit, Role]) -> None:
        present, minor = (tuple(suit for suit in roles if roles[suit] == role) for role in ("self", "minor"))
        self.screen.play(moves.Frame(self.where, present, minor))
        self.where, self.roles, self.sides = "", {}, None

    def _acting(self, column: Column, state: State) -> None:
        assert state.scene
        ui, triggers = column.ui, list(dict.fromkeys(move.by for move in legal_moves.triggers(state)))
        if state.scene.triggered:
            _verdict(column, state)
        else:
            column.heading("Play until someone forces an action")
        if own := list(filter(self.is_here, triggers)):
            self._trigger_form(column, state, own)
        elif not triggers:
            column.note("Everyone here has triggered an action.")
        if not self.is_here(state.turn):
            return
        column.space(4)
        deal, cast, end = column.split(1, 1, 1.5, gap=6)
        why = "Before any action, once a turn, with someone in the scene: a token on yellow or red goes up a step."
        deal.button(
            "Deal…", partial(dialogs.deal, ui, state, self.screen.play) if legal_moves.deals(state) else None, tip=why
        )
        cast.button("Cast…", partial(dialogs.recast, self.screen), tip="Someone enters or leaves")
        why = refusal(RULES.apply, state, moves.EndScene())
        end.button(
            "End the scene", None if why else partial(self.screen.play, moves.EndScene()), "primary", why.capitalize()
        )

    def _trigger_form(self, column: Column, state: State, triggers: list[Player]) -> None:
        by, against = self.sides or _sides(state, triggers[0])
        if by not in triggers or against not in (None, *state.others):
            by, against = _sides(state, triggers[0])

        def pick(by: Player, against: Player | None) -> None:
            self.sides = by, against

        left, right = column.split(1, 1)
        triggerers = {player: dialogs.named(state, player) for player in triggers}
        left.dropdown("Who triggers it", triggerers, by, lambda new: pick(*_sides(state, new)))
        opponents = or_none("Nobody", {player: dialogs.named(state, player) for player in state.others})
        right.dropdown("Who plays the opponent", opponents, against, partial(pick, by))
        column.field("What is at stake?", self.aim, partial(setattr, self, "aim"))
        column.label(f"{state.setup.name(state.turn)} must be")
        for track, place in zip(TRACKS, column.split(1, 1, 1, gap=6), strict=True):
            self._track_button(place, state, moves.Trigger(by, track, against, self.aim))

    def _track_button(self, column: Column, state: State, move: moves.Trigger) -> None:
        ui, box = column.ui, column.take(92)
        track = move.track
        step = state.tokens[state.turn, track]
        control = ui.area(box, track, click=partial(self._trigger, move), tip=f"Physical or mental {TRACKS[track]}")
        ui.fill(box, theme.mix(theme.CONTROL, theme.WHITE, 0.12 if control.hovered else 0), theme.RADIUS)
        focus_ring(ui, control)
        name, rest = box.inset(4, 5).cut_top(22, 2)
        odds, die = rest.cut_bottom(18, 2)
        ui.text(name, track, theme.STRONG, align="centre")
        if step == "gone":
            ui.text(die, "gone", theme.BODY, theme.BAD, "centre")
        else:
            draw_die(ui, die, step)
        words = "fails unrolled" if step == "gone" else f"{float(chances(step)['wise']):.0%} Wise"
        ui.text(odds, words, theme.SMALL, theme.MUTED, "centre")

    def _trigger(self, move: moves.Trigger) -> None:
        self.screen.play(move)
        self.aim, self.sides = "", None

    def _rolling(self, column: Column, state: State) -> None:
        action = state.actions[-1]
        step = state.tokens[state.turn, action.track]
        column.heading(f"Be {action.track}: throw the {step} die")
        against = f"Against {part(state, action.against)}." if action.against else ""
        column.note(
            f"{against} {sentence(action.aim)}".strip() or "Drag the die over the tray and let go, or press Space."
        )
        for face, outcome in OUTCOMES.items():
            self._outcome_row(column, step, face, outcome, float(chances(step)[outcome]))
        if self.is_here(state.turn):
            column.button("Type a real roll", partial(self._type_roll, state.roll), tip=TYPE_TIP, key="t")

    def _type_roll(self, roll: Roll | None) -> None:
        if roll and self.screen.live:
            self.screen.type_roll(roll, self.screen.play)

    def _outcome_row(self, column: Column, die: str, face: int, outcome: Outcome, chance: float) -> None:
        ui, box = column.ui, column.take(58, 6)
        ui.fill(box, theme.CARD, theme.RADIUS)
        icon, rest = box.inset(10, 7).cut_left(44, 12)
        draw_die(ui, icon, die, face)
        name, meaning = rest.cut_top(23, 0)
        ui.text(name, outcome.title(), theme.STRONG, _COLOURS[outcome])
        ui.text(meaning, MEANINGS[outcome], theme.SMALL, theme.MUTED)
        ui.text(rest, f"{chance:.0%}", theme.HEADING, align="right")

    def _drawing(self, column: Column, state: State) -> None:
        _verdict(column, state)
        if not self.is_here(state.turn):
            return
        facing = "up" if state.actions[-1].outcome == "wise" else "down, until your next Wise"
        column.text(f"Tell how it goes. Then you may draw a card, face {facing}.")
        for move in legal_moves.draws(state):
            label = f"Draw a {move.deck} ({state.setup.sheets[move.deck].theme})" if move.deck else "Take no card"
            column.button(label, partial(self.screen.play, move), "primary" if move.deck else "plain")


def _sides(state: State, by: Player) -> tuple[Player, Player | None]:
    """Someone else who triggers an action is most likely its opponent."""
    return by, next(iter(state.others), None) if by == state.turn else by


def _verdict(column: Column, state: State) -> None:
    ui, action = column.ui, state.actions[-1]
    assert action.outcome
    box = column.take(56)
    ui.fill(box, theme.mix(theme.PANEL, _COLOURS[action.outcome], 0.16), theme.RADIUS)
    name, words = box.inset(12, 5).rows(1.3, 1, gap=0)
    ui.text(name, action.outcome.title(), theme.HEADING, _COLOURS[action.outcome])
    step = state.tokens[state.turn, action.track]
    ui.text(
        words, _VERDICTS[action.outcome].format(action.track, step if step == "gone" else f"on {step}"), theme.SMALL
    )
