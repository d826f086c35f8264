"""The rules of Lumen De Tenebris. An illegal move raises an error that names the rule."""

from dataclasses import replace

from diedrop.errors import DiedropError
from diedrop.files import FileError, folded
from diedrop.games.legal import among, legal_among, need
from diedrop.games.lumen import effects, moves
from diedrop.games.lumen.cards import INJURED, TRAINED
from diedrop.games.lumen.row import Row
from diedrop.games.lumen.state import (
    CONDITIONS,
    FATAL,
    MAX_REROLLS,
    MAX_SQUAD,
    PLACES,
    Action,
    ActivePlan,
    Character,
    Setup,
    State,
    Step,
    Trooper,
)
from diedrop.games.rolls import Rolled


def start(setup: Setup) -> State:
    need(setup.characters, "the squad needs at least one character")
    state = State(setup, {})
    for character in setup.characters:
        state = _enlisted(state, character)
    for veteran in setup.veterans:
        need(0 <= veteran.injuries < FATAL, "only the living go on to the next mission")
        state = state.with_trooper(veteran.name, injuries=veteran.injuries)
        for item, condition in veteran.equipment:
            state = _applied(state, moves.AdjustEquipment(veteran.name, item, condition))
    return state


def apply(state: State, move: moves.Move) -> State:
    need(not state.over, "the game is over; undo its ending to play on")
    return effects.take_forced_steps(_applied(state, move))


def _applied(state: State, move: moves.Move) -> State:
    match move:
        case moves.Lay(who, cards):
            return _laid(state, who, tuple(cards))
        case Rolled():
            return _rolled(state, move)
        case moves.Reroll(place, free, swap):
            action = _dealt_action(state)
            need(swap is None or not free, "dice are swapped for a speciality's reroll, not for a free one")
            row = action.row if swap is None else action.row.swapped(place, swap)
            return replace(state, action=replace(action, row=row.lifted(place, free), rerolling=place))
        case moves.Stand():
            return _stood(state)
        case moves.Choose():
            need(move in effects.choices(state), "no result offers that choice now")
            return effects.taken(state, move)
        case moves.BeginPlan(name, stages, synopsis):
            _need_pause(state)
            need(name.strip() and stages and all(map(str.strip, stages)), "a plan needs a name and named stages")
            return replace(state, plan=ActivePlan(name.strip(), synopsis, tuple(stages)))
        case moves.MakeObjective(name, results):
            return _with_objective(state, name, results)
        case moves.FoilPlan():
            _need_pause(state)
            _need_a_plan(state)
            return replace(state, plan=None)
        case moves.EnemyActs():
            _need_pause(state)
            _need_a_plan(state)
            need(state.enemy == "ready", "the GM rolls for the enemy once a round")
            return replace(state, enemy="rolling")
        case moves.Complicate(text):
            need(state.enemy == "complicating", "the GM adds a complication after rolling a 1")
            need(text.strip(), "a complication must say what goes wrong")
            return replace(state, enemy="done", complications=(*state.complications, text.strip()))
        case moves.ClearComplication(index):
            need(0 <= index < len(state.complications), "there is no such complication")
            return replace(state, complications=state.complications[:index] + state.complications[index + 1 :])
        case moves.Ploy(who, text):
            need(state.round in state.vulnerable, "only the first ploy works, in the round after the enemy is exposed")
            need(state.trooper(who).alive, "the dead have no ploys")
            need(text.strip(), "a ploy must say how it uses the enemy's weakness")
            return replace(state, vulnerable=state.vulnerable - {state.round})
        case moves.NextRound():
            _need_pause(state)
            need(not state.to_act, "everyone acts once before the round ends")
            squad = {name: replace(trooper, acted=False) for name, trooper in state.squad.items()}
            return replace(state, squad=squad, round=state.round + 1, enemy="ready")
        case moves.Enlist(character):
            return _enlisted(state, character)
        case moves.AdjustTrooper():
            return _adjusted(state, move)
        case moves.AdjustEquipment(who, item, condition):
            need(item.strip(), "equipment needs a name")
            held = state.trooper(who).equipment
            name = next((own for own in held if folded(own) == folded(item)), state.setup.cards.item(item.strip()))
            return state.with_trooper(who, equipment={**held, name: among(condition, CONDITIONS, "condition")})
        case moves.AdjustPlan(done):
            if state.plan is None:
                raise DiedropError("the enemy has no plan")
            need(state.enemy != "rolling", "the GM's die must be thrown first")
            need(0 <= done <= len(state.plan.stages), f"this plan has {len(state.plan.stages)} stages")
            return replace(state, plan=replace(state.plan, done=done))
        case moves.EndGame():
            return replace(state, over=True)
    raise DiedropError(f"Lumen De Tenebris has no such move: {move!r}")


def check_character(setup: Setup, character: Character) -> None:
    cards, own = setup.cards, character.cards
    need(character.name.strip(), "a character needs a name")
    for name in own:
        among(name, [*cards.skills, *cards.tactics], "Skill or Tactic")
    hand = {*cards.common, *own}
    need(len(own) == TRAINED == len(hand) - len(cards.common), f"a character has {TRAINED} more Skills or Tactics")
    for name in own:
        need(cards.skill_of(name) in (None, *hand), f"the Tactic {name} needs the Skill {cards.skill_of(name)}")
    allowed = "one speciality" if setup.specialities == 1 else f"from 1 to {setup.specialities} specialities"
    need(1 <= len(set(character.specialities)) <= setup.specialities, f"a character has {allowed}")
    need(set(character.specialities) <= hand, "a speciality is one of the character's own seven cards")


def _enlisted(state: State, character: Character) -> State:
    check_character(state.setup, character)
    need(folded(character.name) not in map(folded, state.squad), "each character needs a name of their own")
    need(len(state.living) < MAX_SQUAD, f"a squad has at most {MAX_SQUAD} living characters")
    cards = state.setup.cards
    items = [*map(cards.item, cards.kit), *filter(None, map(cards.needs, (*cards.common, *character.cards)))]
    return replace(state, squad={**state.squad, character.name: Trooper(character, dict.fromkeys(items, "working"))})


def _with_objective(state: State, name: str, results: tuple[str, str, str]) -> State:
    cards = state.setup.cards
    need(name.strip() and all(map(str.strip, results)), "an Objective needs a name, and a result for 0, 1 and 2")
    need(folded(name) not in map(folded, cards.by_name), f"there is a card called {name.strip()} already")
    try:
        cards = cards.but(objectives={**cards.objectives, name: dict(zip("012", results, strict=True))})
    except FileError as error:
        raise DiedropError(error.faults[0].cause) from None
    return replace(state, setup=replace(state.setup, cards=cards))


def _need_pause(state: State) -> None:
    need(state.action is None, "the action in hand must be finished first")
    need(state.enemy in ("ready", "done"), "the GM's roll for the enemy must be finished first")


def _need_a_plan(state: State) -> None:
    need(state.plan and not state.plan.succeeded, "the enemy has no plan under way")


def broken(state: State, who: str, card: str) -> str:
    """Why a character's equipment keeps them from playing a card, if it does."""
    item = state.setup.cards.needs(card)
    condition = state.squad[who].equipment.get(item or "", "working")
    remedy = "fixed" if condition == "damaged" else "replaced"
    return "" if condition == "working" else f"{card} needs the {item}, which is {condition} and must be {remedy}"


def row_of(state: State, who: str, names: tuple[str, ...]) -> Row:
    """The row that some cards would make, if their Tactics are in order."""
    trooper, skills = state.trooper(who), [state.setup.cards.skill_of(name) for name in names]
    for name, skill in zip(names, skills, strict=True):
        need(skill in (None, *names[: names.index(name)]), f"{name} is played with its Skill, {skill}, and after it")
    specialities = frozenset(place for place, name in enumerate(names) if name in trooper.character.specialities)
    return Row(tuple(names.index(skill) if skill else None for skill in skills), specialities, trooper.free_rerolls)


def _laid(state: State, who: str, names: tuple[str, ...]) -> State:
    _need_pause(state)
    trooper, cards = state.trooper(who), state.setup.cards
    need(trooper.alive, "the dead do not act")
    need(not trooper.acted, "everyone acts once in a round")
    kinds = [cards.kind(among(name, cards.by_name, "card")) for name in names]
    own = [name for name, kind in zip(names, kinds, strict=True) if kind in ("Skill", "Tactic")]
    for name in own:
        need(name in state.hand(who), f"{who} does not have the card {name}")
        need(not broken(state, who, name), broken(state, who, name))
    need(len(set(own)) == len(own), "a card is played once in an action")
    need(kinds.count("Objective") <= 1, "the GM adds at most one Objective")
    injuries = trooper.injuries
    need(names.count(INJURED) == injuries, f"each Injured card is played on every action, and {who} has {injuries}")
    need(1 <= len(own) + injuries <= PLACES, f"an action has 1 to {PLACES} cards, Injured ones included")
    action = Action(who, names, row_of(state, who, names))
    return replace(state.with_trooper(who, free_rerolls=0), action=action)


def _rolled(state: State, rolled: Rolled) -> State:
    if state.roll is None:
        raise DiedropError("dice are rolled only for cards that are laid out, a reroll or the enemy's plan")
    state.roll.check(rolled)
    faces, action = tuple(die.face for die in rolled.dice if not die.out), state.action
    if not faces:
        return state
    if action is None:
        return _enemy_rolled(state, faces[0])
    if action.rerolling is not None:
        action = replace(action, row=action.row.showing(action.rerolling, faces[0]), rerolling=None)
    elif len(kept := action.kept + faces) < len(action.cards):
        action = replace(action, kept=kept)
    else:
        action = replace(action, kept=(), row=action.row.dealt(kept))
    return replace(state, action=action)


def _enemy_rolled(state: State, face: int) -> State:
    if face == 1:
        return replace(state, enemy="complicating")
    return replace(effects.plan_moved(state, 1) if face else effects.exposed(state), enemy="done")


def _dealt_action(state: State) -> Action:
    if state.action is None or state.roll:
        raise DiedropError("cards must be laid out and their dice thrown first")
    need(state.action.steps is None, "the results have been taken, and the dice cannot change")
    return state.action


def _stood(state: State) -> State:
    action, steps = _dealt_action(state), []
    for place, (name, score) in enumerate(zip(action.cards, action.row.scores, strict=True)):
        result = state.setup.cards.by_name[name].results[score]
        steps += [Step(place, result.either), *(Step(place, (effect,)) for effect in result.then)]
    return replace(state, action=replace(action, steps=tuple(steps)))


def _adjusted(state: State, move: moves.AdjustTrooper) -> State:
    need(0 <= move.injuries <= FATAL, f"a character has from 0 to {FATAL} injuries")
    need(0 <= move.free_rerolls <= MAX_REROLLS, f"a character has from 0 to {MAX_REROLLS} free rerolls")
    state = state.with_trooper(move.who, injuries=move.injuries, free_rerolls=move.free_rerolls, acted=move.acted)
    need(len(state.living) <= MAX_SQUAD, f"a squad has at most {MAX_SQUAD} living characters")
    cut_short = state.action and not state.squad[state.action.who].alive
    return replace(state, action=None) if cut_short else state


def rerolls(state: State) -> list[moves.Reroll]:
    """Those that are legal now."""
    places = state.action.row.places if state.action else range(0)
    ways = [(False, None), *((False, other) for other in places), (True, None)]
    return legal_among(apply, state, [moves.Reroll(place, free, swap) for place in places for free, swap in ways])
