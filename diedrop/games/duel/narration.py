"""The log's words: what happened and why. They never give away a secret allocation."""

from collections.abc import Iterator
from pathlib import Path

from diedrop.attack import Outcome, takes_words
from diedrop.attack.wording import added_words, attacker_words
from diedrop.games.duel import events
from diedrop.games.duel.events import Event
from diedrop.games.duel.harm import struck
from diedrop.games.duel.moves import to_do, unvoided
from diedrop.games.duel.scoring import attack_of, outcome, outcomes
from diedrop.games.duel.state import Fight
from diedrop.games.rolls import LandedDie, Rolled, dice_words
from diedrop.grid.effects import change_words, span_words
from diedrop.wording import counted, listing


def tell(before: Fight, event: Event, after: Fight) -> list[str]:
    return [*_event(before, event, after), *_consequences(before, event, after)]


def status(fight: Fight) -> str:
    """A line on where the fight stands."""
    if not fight.over:
        return f"Round {fight.round}: {to_do(fight)}"
    if winners := [fight.setup.names[seat] for seat in fight.winners]:
        return f"{listing(winners)} {'win' if winners[1:] else 'wins'} in round {fight.round}"
    if fight.standing:
        return f"A draw: no winner by the end of round {fight.round}"
    return "A draw: the last fighters fell together"


def irreversible(event: Event) -> str:
    return (
        f"Growth is not undone: it is already in {Path(event.seat.file).name}."
        if isinstance(event, events.Grown)
        else ""
    )


def _event(before: Fight, event: Event, after: Fight) -> Iterator[str]:
    names = before.setup.names
    actor = names[before.actor]
    match event:
        case events.Allocate():
            yield f"{names[event.fighter]} splits {dice_words(before.fighters[event.fighter].dice)} in secret."
        case events.DropHelm():
            armour = after.fighters[event.fighter].armour
            yield f"{names[event.fighter]} drops the helm and takes its die back: armour is now {armour}."
        case events.Target():
            yield f"{actor} turns on {names[event.fighter]}."
        case events.Defend():
            yield f"{actor} defends with {dice_words(event.dice)}." if event.dice else f"{actor} does not defend."
        case events.Riposte():
            yield f"{actor} {'ripostes' if event.take else 'lets the riposte go'}."
        case Rolled() if before.phase == "initiative":
            faces = [die.face for die in unvoided(before, event.dice)]
            total = f"{' + '.join(map(str, faces))} = {sum(faces)}" if faces[1:] else str(sum(faces))
            yield f"{actor} rolls {total} for initiative{_if_typed(event)}."
            yield from _fumbles(before, event)
        case Rolled() if before.phase == "attack":
            yield from _attack(before, event, after)
        case Rolled():
            yield from _defence(before, event)
        case events.Fire():
            yield from _fire(before, event, after)
        case events.Grown():
            yield f"{names[event.fighter]} {event.lesson}."
        case events.Flee():
            yield f"{names[event.fighter]} flees, with {before.fighters[event.fighter].hp} hp left."
        case events.Reinforce() if after.arriving:
            yield f"{event.seat.character.called} is coming, and will join as the next round begins."
        case events.Adjust():
            yield f"Adjusted: {names[event.fighter]} {_adjustment(before, event)}."


def _if_typed(rolled: Rolled) -> str:
    return " (typed)" if rolled.typed else ""


def _on(fight: Fight, die: LandedDie) -> str:
    """Such as "6 on Chop (C4)"."""
    technique = fight.grid.cell(die.cell).technique if die.cell else None
    return f"{die.face} on {fight.grid.cell_words(die.cell or '')}" if technique else f"{die.face} on no technique"


def _on_techniques(fight: Fight, dice: tuple[LandedDie, ...]) -> str:
    filled = fight.setup.filled[attack_of(fight).attacker]
    return ", ".join(_on(fight, die) for die in dice if die.cell in filled) or "nothing on a technique"


def _fumbles(fight: Fight, rolled: Rolled) -> Iterator[str]:
    if out := sum(die.out for die in rolled.dice):
        cost = ", which voids the whole throw" if fight.setup.rules.fumble == "throw" else ", counting for nothing"
        yield f"A fumble: {dice_words(out)} left the tray{cost}."


def _attack(before: Fight, rolled: Rolled, after: Fight) -> Iterator[str]:
    attack, names = attack_of(before), before.setup.names
    how = f"with {dice_words(attack.dice)}{_if_typed(rolled)}"
    yield f"{names[attack.attacker]} attacks {names[attack.target]} {how}: {_on_techniques(before, rolled.dice)}."
    yield from _fumbles(before, rolled)
    if after.phase == "pick" and attack_of(after).lying:
        yield f"{names[attack.target]} has no defence dice to throw."


def _defence(before: Fight, rolled: Rolled) -> Iterator[str]:
    yield f"The defence lands{_if_typed(rolled)}: {_on_techniques(before, rolled.dice)}."
    yield from _fumbles(before, rolled)
    old = attack_of(before).lying
    if rolled.lying == old:
        return
    if not rolled.lying or rolled.lying[0].side < 0:  # typed dice are not matched one for one
        yield f"The attack dice now show {_on_techniques(before, rolled.lying)}."
        return
    for was, now in zip(old, rolled.lying, strict=False):
        if now.out:
            yield f"The {_on(before, was)} is knocked out of the tray."
        elif now.cell != was.cell:
            onto = now.cell in before.setup.filled[attack_of(before).attacker]
            yield f"The {_on(before, was)} is knocked {f'away, and is now a {_on(before, now)}' if onto else 'off'}."
        elif now.face != was.face:
            yield f"The {_on(before, was)} is tipped to a {now.face}."


def _fire(before: Fight, event: events.Fire, after: Fight) -> Iterator[str]:
    attack, scored = attack_of(before), outcome(before, event.cell)
    minion = before.setup.characters[attack.target].minion
    for score in scored.scores:
        technique = score.technique
        role = "hazard" if technique.hazard else "bonus action" if technique.bonus else ""
        verb = "fires" if score.fires else "is passed over" if score.beats else "fails"
        yield f"{before.grid.cell_words(score.name, role)} {verb}: {score}."
    if minion and len(scored.choices) > 1:
        yield "Against a minion, every cell that beats its cost fires."
    if not scored.fired:
        yield "The attack comes to nothing."
    if result := event.result:
        yield from _result(before, result, dict(event.given or ()), scored)
    if after.phase == "riposte":
        dice = dice_words(attack_of(after).dice)
        yield f"{before.setup.names[attack.target]} met a cell's cost exactly, and may riposte with {dice}."


def _result(before: Fight, result: events.Result, given: dict[str, int], scored: Outcome) -> Iterator[str]:
    attack, after = attack_of(before), struck(before, result)
    parts = outcomes(before, given) if result.shares else {attack.target: scored}
    yield from added_words(next((part.added for part in parts.values() if part.added), 0))
    yield from _hurt(before, after, attack.target, result.damage, parts[attack.target].blocked, result.statuses)
    for share in result.shares:
        cells = listing(score.title for score in parts[share.fighter].fired)
        yield f"{before.setup.names[share.fighter]} is struck by {cells}."
        yield from _hurt(before, after, share.fighter, share.damage, parts[share.fighter].blocked, share.statuses)
    yield from _hurt(before, after, attack.attacker, result.self_damage, 0, result.self_statuses, result.healed)


def _hurt(
    before: Fight,
    after: Fight,
    seat: int,
    damage: int,
    blocked: int,
    statuses: tuple[events.Inflicted, ...],
    healed: int = 0,
) -> Iterator[str]:
    name, fighter = before.setup.names[seat], after.fighters[seat]
    hp, left = fighter.hp, f"has {fighter.hp} left" if fighter.hp else "falls"
    if not hp and before.setup.characters[seat].minion:
        yield f"{takes_words(name, damage, blocked=blocked)} and falls, as a minion does to any damage."
    elif healed:
        regained = hp - before.fighters[seat].hp + damage if hp else healed
        words = attacker_words(damage, regained, ())
        yield f"{name} {words} and {left}." if words else f"{name} is unhurt, so heals nothing."
    elif damage or blocked:
        yield f"{takes_words(name, damage, blocked=blocked)} and {left}."
    now = {each.name: each.status for each in fighter.statuses}
    for each in dict.fromkeys(statuses) if hp else ():
        changes = change_words(now[each.name])
        yield f"{name} is {each.name}{f': {changes}' if changes else ''} {span_words(each.rounds)}."


def _ticks(before: Fight, after: Fight) -> Iterator[str]:
    """What statuses did to hit points as the round began."""
    for name, was, now in zip(before.setup.names, before.fighters, after.fighters, strict=False):
        if now.condition.change.hp and was.hp and now.hp != was.hp:
            causes = listing(each.name for each in now.statuses if each.status.hp)
            change = f"loses {-now.condition.change.hp}" if now.condition.change.hp < 0 else f"heals {now.hp - was.hp}"
            yield f"{name} is {causes}: {change} and {f'has {now.hp} left' if now.hp else 'falls'}."


def _arrivals(before: Fight, after: Fight) -> Iterator[str]:
    names, sides = after.setup.names, after.setup.sides
    for was, now in zip(before.setup.names, names, strict=False):
        if was != now:
            yield f"{was} is now called {now}."
    for seat in range(len(before.fighters), len(after.fighters)):
        allies = [names[other] for other in range(seat) if sides[other] == sides[seat]]
        yield f"{names[seat]} joins the fight, {f'beside {listing(allies)}' if allies else 'against everyone'}."


def _adjustment(before: Fight, event: events.Adjust) -> str:
    fighter, value = before.fighters[event.fighter], event.value
    if event.what == "status":
        return f"is {event.status} for {counted(value, 'round')}" if value else f"is no longer {event.status}"
    return {
        "hp": f"goes from {fighter.hp} to {value} hit points",
        "armour": f"goes from {fighter.armour} to {value} armour",
        "helm": "wears a helm" if value else "wears no helm",
        "pool": f"goes from a pool of {fighter.pool} to {value}",
        "defence": f"has {dice_words(value)} left for defence",
    }[event.what]


def _passed_over(before: Fight, after: Fight) -> list[int]:
    """Those whose turn has just come and gone, for want of dice."""
    if after.over:
        return []
    queue, fighters = (before.waiting, before.fighters) if before.order else (after.order, after.fighters)
    to_come = (*after.waiting, after.actor) if after.order else ()
    return [seat for seat in queue if seat not in to_come and after.fighters[seat].hp and not fighters[seat].offence]


def _who_rolls(fight: Fight) -> Iterator[str]:
    """A line for each tie, or one for those who have yet to roll at all."""
    for scores in sorted({fight.fighters[seat].scores for seat in fight.waiting}, reverse=True):
        names = listing(fight.setup.names[seat] for seat in fight.waiting if fight.fighters[seat].scores == scores)
        yield f"{names} are tied, and roll for it." if scores else f"Rolling for initiative: {names}."


def _with_figure(name: str, figure: str) -> str:
    """In brackets after a numbered name, which it would seem part of."""
    return f"{name} ({figure})" if name[-1:].isdigit() else f"{name} {figure}"


def _consequences(before: Fight, event: Event, after: Fight) -> Iterator[str]:
    names, new_round = after.setup.names, after.round > before.round
    if before.phase == "allocate" and after.phase != "allocate" and after.order + after.waiting:
        bids = (
            _with_figure(names[seat], str(each.initiative))
            for seat, each in enumerate(after.fighters)
            if each.allocated
        )
        yield f"Initiative dice: {', '.join(bids)}."
    if after.phase == "initiative" and (before.phase != "initiative" or set(after.waiting) - set(before.waiting)):
        yield from _who_rolls(after)
    if before.phase in ("allocate", "initiative"):
        if after.order and not before.order:
            yield f"Order of play: {', then '.join(names[seat] for seat in after.order)}."
        if new_round:
            yield "Nobody has dice to attack with."
    if passed := _passed_over(before, after):
        held = [seat for seat in passed if before.fighters[seat].condition.change.offence < 0]
        if idle := [seat for seat in passed if seat not in held]:
            yield f"{listing(names[seat] for seat in idle)} put no dice in offence."
        yield from (f"{names[seat]} is left with no dice in offence." for seat in held)
    if new_round:
        yield from _ticks(
            struck(before, event.result) if isinstance(event, events.Fire) and event.result else before, after
        )
    yield from _arrivals(before, after)
    if new_round and not after.over:
        health = (_with_figure(names[seat], f"{after.fighters[seat].hp} hp") for seat in after.standing)
        yield f"Round {after.round}: {', '.join(health)}."
    if after.over and not before.over:
        yield f"{status(after)}."
