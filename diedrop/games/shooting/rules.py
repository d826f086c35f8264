"""The rules of Shooting the Dice. An illegal move raises an error that names the rule."""

from collections import Counter
from dataclasses import replace

from diedrop.errors import DiedropError
from diedrop.games.legal import among, need
from diedrop.games.rolls import Rolled
from diedrop.games.shooting import moves
from diedrop.games.shooting.sheets import SUITS, Suit
from diedrop.games.shooting.state import (
    ESTABLISH,
    LINKS,
    LOCK,
    OUTCOMES,
    OVERTURN,
    STEPS,
    TRACKS,
    Action,
    Fact,
    Outcome,
    Player,
    Role,
    Scene,
    Setup,
    State,
    Step,
    Track,
)


def start(setup: Setup) -> State:
    need(sorted(setup.suits) == sorted(SUITS), "the game takes four characters: a Club, a Diamond, a Heart and a Spade")
    among(setup.link, LINKS, "way to link the stories")
    names = {character.name.strip().casefold() for character in setup.characters} - {""}
    need(len(names) == len(SUITS), "each character needs a name of their own")
    state = State(setup, setup.suits[0], {(suit, track): "green" for suit in SUITS for track in TRACKS})
    for character in setup.characters:
        if character.slide:
            state = _token_on(state, character.suit, character.slide, "yellow")
            state = _drawn(state, character.suit, character.suit, face_up=True)
    return state


def apply(state: State, move: moves.Move) -> State:
    need(not state.over, "the game is over; undo its ending to play on")
    match move:
        case moves.Frame():
            return _frame(state, move)
        case moves.Recast(suit, role):
            scene = _open_scene(state)
            _check_role(state, suit, role)
            return replace(state, scene=replace(scene, roles={**scene.roles, suit: role}))
        case moves.Deal():
            return _deal(state, move)
        case moves.Trigger():
            return _trigger(state, move)
        case Rolled():
            return _rolled(state, move)
        case moves.Draw(deck):
            return _draw(state, deck)
        case moves.EndScene():
            need(_open_scene(state).triggered, "a scene needs at least one action")
            order = state.setup.suits
            return replace(state, scene=None, turn=order[(order.index(state.turn) + 1) % len(order)])
        case moves.Establish():
            return _establish(state, move)
        case moves.Overturn(by, index, text):
            old = _standing_fact(state, index)
            state = _restated(_paid(state, by, old.suit, OVERTURN), index, replace(old, standing="overturned"))
            return _with_fact(state, old.suit, text)
        case moves.Lock(by, index):
            old = _standing_fact(state, index)
            return _restated(_paid(state, by, old.suit, LOCK), index, replace(old, standing="locked"))
        case moves.AdjustToken(suit, track, step):
            return _fail_if_gone(_token_on(state, suit, track, step))
        case moves.AdjustCards():
            return _adjust_cards(state, move)
        case moves.AdjustTurn(suit):
            need(state.scene is None, "the turn can be given to another player only between scenes")
            return replace(state, turn=among(suit, SUITS, "suit"))
        case moves.EndGame():
            return replace(state, over=True)
    raise DiedropError(f"Shooting the Dice has no such move: {move!r}")


def _frame(state: State, move: moves.Frame) -> State:
    need(state.scene is None, "this scene must end before the next is framed")
    need(not set(move.present) & set(move.minor), "a player plays their own character or a minor one, not both")
    roles: dict[Suit, Role] = {suit: "watching" for suit in state.setup.suits if suit != state.turn}
    roles.update(dict.fromkeys(move.present, "self"))
    roles.update(dict.fromkeys(move.minor, "minor"))
    for suit, role in roles.items():
        _check_role(state, suit, role)
    return replace(state, scenes=state.scenes + 1, scene=Scene(move.where, roles))


def _check_role(state: State, suit: Suit, role: Role) -> None:
    among(role, ("self", "minor", "watching"), "part")
    need(among(suit, SUITS, "suit") != state.turn, "the scene's player is always in it, as their own character")
    need(role != "minor" or not state.setup.joker, "the Joker plays all the minor characters")


def _open_scene(state: State) -> Scene:
    """The scene, when it is free for the next thing to happen."""
    if state.scene is None:
        raise DiedropError(f"{state.setup.name(state.turn)} must frame a scene first")
    need(state.waiting is None, f"the action must be finished first: it is waiting for a {state.waiting}")
    return state.scene


def _deal(state: State, move: moves.Deal) -> State:
    scene, suit, partner = _open_scene(state), state.turn, move.partner
    need(not scene.triggered, "a deal must be struck before any action")
    need(not scene.dealt, "only one deal can be struck in a turn")
    need(partner == "joker" or not state.setup.joker, "when there is a Joker, deals are made with the Joker alone")
    need(partner in state.others, "a deal is made with someone else who is in the scene")
    step = state.tokens[suit, among(move.track, TRACKS, "track")]
    need(step != "gone", "a token that is gone cannot be regained")
    need(step != "green", "a token on green can go no higher")
    state = _token_on(replace(state, scene=replace(scene, dealt=True)), suit, move.track, STEPS[STEPS.index(step) - 1])
    for deck in (suit, suit if partner == "joker" else partner):
        state = _drawn(state, partner, deck, face_up=partner == "joker")
    return state


def _trigger(state: State, move: moves.Trigger) -> State:
    scene = _open_scene(state)
    need(move.by in (state.turn, *state.others), "only those who are in the scene can trigger an action")
    need(move.by not in scene.triggered, "no player triggers more than one action in a scene")
    need(move.against in (None, *state.others), "the opponent is played by someone else who is in the scene")
    action = Action(state.scenes, state.turn, among(move.track, TRACKS, "track"), move.against, move.aim)
    scene = replace(scene, triggered=(*scene.triggered, move.by))
    return _fail_if_gone(replace(state, scene=scene, actions=(*state.actions, action), waiting="roll"))


def _fail_if_gone(state: State) -> State:
    gone = state.waiting == "roll" and state.tokens[state.turn, state.actions[-1].track] == "gone"
    return _resolved(state, "trouble") if gone else state


def _rolled(state: State, rolled: Rolled) -> State:
    if state.roll is None:
        raise DiedropError("a die is rolled only when an action has been triggered")
    state.roll.check(rolled)
    (die,) = rolled.dice
    return state if die.out else _resolved(state, OUTCOMES[die.face])


def _resolved(state: State, outcome: Outcome) -> State:
    suit, action = state.turn, replace(state.actions[-1], outcome=outcome)
    state = replace(state, actions=(*state.actions[:-1], action), waiting=None if outcome == "trouble" else "draw")
    if outcome == "wise":
        turned = Counter({held: count for held, count in state.down.items() if held[0] == suit})
        return replace(state, up=state.up + turned, down=state.down - turned)
    if outcome == "trouble":
        lower = min(STEPS.index(state.tokens[suit, action.track]) + 1, len(STEPS) - 1)
        state = _token_on(state, suit, action.track, STEPS[lower])
        return _drawn(state, "joker", suit, face_up=True) if state.setup.joker else state
    return state


def _draw(state: State, deck: Suit | None) -> State:
    need(state.waiting == "draw", "a card is drawn only after Wise or Legwork")
    action, state = state.actions[-1], replace(state, waiting=None)
    if deck is None:
        return state
    need(deck in SUITS and deck in (state.turn, action.against), "a card comes from one's own deck or the opponent's")
    need(state.deck(deck), "an empty deck gives no card")
    return _drawn(state, state.turn, deck, face_up=action.outcome == "wise")


def _establish(state: State, move: moves.Establish) -> State:
    state = _with_fact(_paid(state, move.by, move.suit, ESTABLISH), move.suit, move.text)
    if (index := move.overrides) is None:
        return state
    need(0 <= index < len(state.actions) and state.actions[index].outcome, "only a rolled action can be overridden")
    need(not state.actions[index].overridden, "a twist already overrides that action; overturn the twist instead")
    action = replace(state.actions[index], overridden=True)
    return replace(state, actions=(*state.actions[:index], action, *state.actions[index + 1 :]))


def _standing_fact(state: State, index: int) -> Fact:
    need(0 <= index < len(state.facts), "there is no such fact")
    need(state.facts[index].standing != "locked", "a locked fact cannot be changed by any means")
    need(state.facts[index].standing != "overturned", "that fact has been overturned already")
    return state.facts[index]


def _with_fact(state: State, suit: Suit, text: str) -> State:
    need(text.strip(), "a twist must say what is true")
    return replace(state, facts=(*state.facts, Fact(suit, text.strip())))


def _restated(state: State, index: int, fact: Fact) -> State:
    return replace(state, facts=(*state.facts[:index], fact, *state.facts[index + 1 :]))


def _paid(state: State, player: Player, suit: Suit, cost: int) -> State:
    held = state.up[among(player, state.setup.players, "player"), among(suit, SUITS, "suit")]
    need(held >= cost, f"this twist costs {cost} face-up {suit}s, and {state.setup.name(player)} has {held}")
    return replace(state, up=state.up - Counter({(player, suit): cost}))


def _drawn(state: State, player: Player, deck: Suit, face_up: bool) -> State:
    card = Counter({(player, deck): min(state.deck(deck), 1)})
    return replace(state, up=state.up + card) if face_up else replace(state, down=state.down + card)


def _token_on(state: State, suit: Suit, track: Track, step: Step) -> State:
    token = among(suit, SUITS, "suit"), among(track, TRACKS, "track")
    return replace(state, tokens={**state.tokens, token: among(step, STEPS, "step")})


def _adjust_cards(state: State, move: moves.AdjustCards) -> State:
    held = among(move.player, state.setup.players, "player"), among(move.suit, SUITS, "suit")
    need(min(move.up, move.down) >= 0, "nobody holds fewer than no cards")
    need(move.player != "joker" or not move.down, "the Joker's cards are always face up")
    state = replace(state, up=Counter({**state.up, held: move.up}), down=Counter({**state.down, held: move.down}))
    need(state.deck(move.suit) >= 0, f"the {move.suit} deck has too few cards left")
    return state
