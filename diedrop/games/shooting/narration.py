"""Shooting the Dice in words: the lines of the log, and the whole story."""

from collections import Counter
from collections.abc import Iterator

from diedrop.games import export
from diedrop.games.rolls import Rolled
from diedrop.games.shooting import moves
from diedrop.games.shooting.sheets import SUITS, Suit
from diedrop.games.shooting.state import ESTABLISH, LINKS, LOCK, OVERTURN, Action, Outcome, Player, Role, Setup, State
from diedrop.wording import counted, listing, sentence

MARKS: dict[Outcome, str] = {"wise": "brain", "legwork": "footsteps", "trouble": "bang"}
MEANINGS: dict[Outcome, str] = {"wise": "success", "legwork": "part success", "trouble": "failure"}
RESULTS = {
    "Wise (brain)": "You succeed. You may draw a card face up, and all your face-down cards turn up.",
    "Legwork (footsteps)": "You partly succeed. You may draw a card face down.",
    "Trouble (bang)": "You fail, and the token drops a step. From red it is gone for good.",
    "Deal": "Before any action, raise a token. Your partner draws from both your decks, face down.",
}
LADDER = f"{ESTABLISH} face-up cards of a suit establish a fact, {OVERTURN} overturn it and {LOCK} lock it for good."
_ROLES: dict[Role, str] = {
    "self": "{} is there",
    "minor": "{}'s player takes a minor character",
    "watching": "{} leaves",
}


def cards_words(count: int, suit: Suit) -> str:
    return f"a {suit}" if count == 1 else f"{count or 'no'} {suit}s"


def action_words(setup: Setup, action: Action) -> str:
    aim = f" ({action.aim.strip()})" if action.aim.strip() else ""
    return f"{setup.name(action.suit)}'s {action.track} action in scene {action.scene}{aim}"


def chapter(state: State) -> str:
    if state.over:
        return "The end"
    return f"Scene {state.scenes}: {state.setup.name(state.turn)}" if state.scene else ""


def tell(before: State, move: moves.Move, after: State) -> list[str]:
    lines = [*_move(before, move, after), *_outcome(before, move, after)]
    opening = [chapter(after)] if isinstance(move, moves.Frame | moves.EndGame) else []
    return opening + [sentence(line) for line in lines if line.strip()]


def _move(before: State, move: moves.Move, after: State) -> Iterator[str]:
    name, player = before.setup.name, before.setup.name(before.turn)
    match move:
        case moves.Frame(where, present, minor):
            yield where
            if present:
                yield f"{listing(map(name, present))} {'is' if len(present) == 1 else 'are'} there"
            yield from (_ROLES["minor"].format(name(suit)) for suit in minor)
        case moves.Recast(suit, role):
            yield _ROLES[role].format(name(suit))
        case moves.Deal(partner, track, terms):
            yield f"{player} strikes a deal with {part(before, partner)}" + (f": {terms}" if terms.strip() else "")
            yield f"{track} rises to {after.tokens[before.turn, track]}"
            yield _gains(before, after, partner) or "The decks have no card to give"
        case moves.Trigger(by, track, against, aim):
            call = (
                f"{player} tries to be {track}"
                if by == before.turn
                else f"{part(before, by)} forces {player} to be {track}"
            )
            opponent = f" against {part(before, against)}" if against and against != by else ""
            yield call + opponent + (f": {aim}" if aim.strip() else "")
        case Rolled((die,)) if die.out:
            yield "The die leaves the tray, and is thrown again"
        case moves.Draw():
            yield _gains(before, after, before.turn) or f"{player} takes no card"
        case moves.EndScene():
            yield "The scene ends"
        case moves.Establish(by, suit, text, overrides):
            yield f"Twist! {sentence(f'{name(by)} spends {ESTABLISH} {suit}s:')} {text}"
            if overrides is not None:
                yield f"This overrides {action_words(before.setup, before.actions[overrides])}"
        case moves.Overturn(by, index, text):
            old = before.facts[index]
            yield f"Twist! {sentence(f'{name(by)} spends {OVERTURN} {old.suit}s to overturn “{old.text}”')}"
            yield f"The truth: {text}"
        case moves.Lock(by, index):
            old = before.facts[index]
            yield f"{name(by)} spends {LOCK} {old.suit}s to lock it for good: {old.text}"
        case moves.AdjustToken(suit, track, step):
            yield f"Adjusted: {name(suit)}'s {track} token is {step if step == 'gone' else f'on {step}'}"
        case moves.AdjustCards(holder, suit, up, down):
            yield f"Adjusted: {name(holder)} holds {cards_words(up, suit)} face up and {down or 'none'} face down"
        case moves.AdjustTurn(suit):
            yield f"Adjusted: it is {name(suit)}'s turn"
        case moves.EndGame(epilogue):
            yield epilogue.strip() or "Here the story ends"


def _outcome(before: State, move: moves.Move, after: State) -> Iterator[str]:
    """What came of an action, if this move settled one."""
    if not ((before.waiting == "roll" or isinstance(move, moves.Trigger)) and after.waiting != "roll"):
        return
    action, player = after.actions[-1], after.setup.name(after.turn)
    assert action.outcome
    result = f"{action.outcome.title()}, {MEANINGS[action.outcome]}"
    if isinstance(move, Rolled):
        yield f"{result}: {MARKS[action.outcome]} on the {move.dice[0].die} die{' (typed)' if move.typed else ''}"
    else:
        yield f"{result}, with no roll: {player}'s {action.track} token is gone"
    if action.outcome == "wise" and (turned := before.down.total() - after.down.total()):
        yield f"{player} turns {'a card' if turned == 1 else f'{turned} cards'} face up"
    if action.outcome == "trouble":
        step = after.tokens[after.turn, action.track]
        if isinstance(move, Rolled):
            yield f"{player}'s {action.track} token " + ("is gone for good" if step == "gone" else f"drops to {step}")
        yield _gains(before, after, "joker")


def part(state: State, player: Player) -> str:
    minor = player != "joker" and state.scene is not None and state.scene.roles[player] == "minor"
    return state.setup.name(player) + ("'s minor character" if minor else "")


def _gains(before: State, after: State, player: Player) -> str:
    for facing, gained in (("up", after.up - before.up), ("down", after.down - before.down)):
        if cards := _held(gained, player):
            return f"{after.setup.name(player)} draws {cards}, face {facing}"
    return ""


def _held(cards: Counter[tuple[Player, Suit]], player: Player) -> str:
    words = [cards_words(cards[player, suit], suit) for suit in SUITS if cards[player, suit]]
    return listing(words) if words else ""


def title(setup: Setup) -> str:
    return f"{setup.sheets.name}: {listing(map(setup.name, setup.suits))}"


def status(state: State) -> str:
    if state.over:
        return f"Ended after {counted(state.scenes, 'scene')}"
    return chapter(state) or f"{state.setup.name(state.turn)} frames scene {state.scenes + 1}"


def story(log: export.Record[Setup, State, moves.Move]) -> Iterator[str]:
    setup = log.setup
    yield export.heading(setup.sheets.name, 1)
    yield f"*A game of Shooting the Dice{', with a Joker' if setup.joker else ''}.*"
    yield export.escaped(setup.sheets.about)
    yield export.heading("The cast")
    for character in setup.characters:
        parts = [f"the {character.suit.title()} ({setup.sheets[character.suit].theme})", character.type]
        parts += [character.description, character.story and f"Story: {character.story}"]
        parts += [f"Starts with {character.slide} on yellow, for a card"] if character.slide else []
        words = " ".join(sentence(part) for part in parts if part.strip())
        yield f"**{export.escaped(character.name)}.** {export.escaped(words)}"
    yield from export.prose(f"How their stories meet: {LINKS[setup.link].lower()}. {sentence(setup.connection)}")
    yield from export.chronicle(log, chapter, follow=(Rolled, moves.Draw), untold=(moves.EndScene,))
    for standing, words in (("locked", "Locked"), ("established", "Established"), ("overturned", "Overturned")):
        if facts := [sentence(fact.text) for fact in log.state.facts if fact.standing == standing]:
            yield export.heading(f"{words} facts")
            yield export.bullets(facts)
