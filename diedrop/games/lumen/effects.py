"""What the cards' results do to the squad and the enemy."""

from dataclasses import replace

from diedrop.games.lumen.moves import Choose
from diedrop.games.lumen.state import FATAL, MAX_REROLLS, Condition, State

# For each effect on equipment: the conditions that it can act on, and the one that it leaves.
_WEAR: dict[str, tuple[tuple[Condition, ...], Condition]] = {
    "damage": (("working",), "damaged"),
    "scrap": (("working", "damaged"), "scrapped"),
    "lose": (("working", "damaged"), "lost"),
    "fix": (("damaged",), "working"),
    "replace": (("scrapped", "lost"), "working"),
}


def choices(state: State) -> list[Choose]:
    """The ways to take the next step of the action's results. What cannot happen cannot be chosen."""
    if not (state.action and state.action.steps):
        return []
    ways = (way for effect in state.action.steps[0].effects for way in _ways(state, state.action.who, effect))
    return list(dict.fromkeys(ways))


def _ways(state: State, actor: str, effect: str) -> list[Choose]:
    verb, _, named = effect.partition(" ")
    troopers = state.living if verb in ("treat", "rally", "fix", "replace") else [state.squad[actor]]
    if verb in _WEAR:
        return [
            Choose(verb, trooper.name, item)
            for trooper in troopers
            for item, condition in trooper.equipment.items()
            if condition in _WEAR[verb][0] and (not named or item == state.setup.cards.item(named))
        ]
    if verb in ("delay", "hasten"):
        plan = state.plan
        return [Choose(verb)] if plan and not plan.succeeded and (plan.done or verb == "hasten") else []
    if verb == "expose":
        return [Choose(verb)]
    if verb in ("recover", "treat"):
        troopers = [trooper for trooper in troopers if trooper.injuries]
    if verb == "rally":
        troopers = [trooper for trooper in troopers if trooper.name != actor]
    return [Choose(verb, trooper.name) for trooper in troopers]


def taken(state: State, choice: Choose) -> State:
    """The game after the next step has been taken this way."""
    assert state.action and state.action.steps
    hurt = state.action.hurt or choice.effect == "injured"
    state = replace(state, action=replace(state.action, steps=state.action.steps[1:], hurt=hurt))
    who = choice.who
    match choice.effect:
        case "recover" | "treat":
            return state.with_trooper(who, injuries=state.squad[who].injuries - 1)
        case "reroll" | "rally":
            return state.with_trooper(who, free_rerolls=min(state.squad[who].free_rerolls + 1, MAX_REROLLS))
        case "delay" | "hasten":
            return plan_moved(state, 1 if choice.effect == "hasten" else -1)
        case "expose":
            return exposed(state)
        case verb if verb in _WEAR:
            return state.with_trooper(who, equipment={**state.squad[who].equipment, choice.item: _WEAR[verb][1]})
    return state


def take_forced_steps(state: State) -> State:
    """Take every step that needs no decision, and end the action if none is left."""
    while (action := state.action) and action.steps is not None:
        if not action.steps:
            # Counted last, and once: the order of the cards never decides who dies.
            injuries = min(state.squad[action.who].injuries + action.hurt, FATAL)
            return replace(state.with_trooper(action.who, injuries=injuries, acted=True), action=None)
        ways = choices(state)
        if len(ways) > 1:
            break
        state = taken(state, ways[0]) if ways else replace(state, action=replace(action, steps=action.steps[1:]))
    return state


def plan_moved(state: State, stages: int) -> State:
    assert state.plan
    return replace(state, plan=replace(state.plan, done=state.plan.done + stages))


def exposed(state: State) -> State:
    return replace(state, vulnerable=state.vulnerable | {state.round + 1})
