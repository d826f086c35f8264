"""What each event does to a fight, and which rule forbids it when it is illegal."""

from itertools import compress

import numpy as np

from diedrop.attack import MAX_ARMOUR, AttackSequence, Dice
from diedrop.attack.sequence import voided
from diedrop.dice import MAX_DICE
from diedrop.errors import DiedropError
from diedrop.games.duel import events, turns
from diedrop.games.duel.character import MAX_HP
from diedrop.games.duel.events import Event
from diedrop.games.duel.harm import afflicted, cured, struck
from diedrop.games.duel.minions import in_reach
from diedrop.games.duel.scoring import attack_of, fires
from diedrop.games.duel.setup import MAX_FIGHTERS
from diedrop.games.duel.state import Affliction, Attack, Fight, Fighter, Phase
from diedrop.games.rolls import LandedDie, Rolled, check_die, dice_words
from diedrop.grid import Status

_TO_DO = {
    "allocate": "allocate dice",
    "initiative": "roll for initiative",
    "target": "choose a target",
    "attack": "throw the attack",
    "defend": "choose how many dice to defend with",
    "defence": "throw the defence",
    "pick": "pick a cell",
    "riposte": "riposte or let it go",
}
_WHEN: dict[type, str] = {
    events.Allocate: "dice are allocated at the start of a round",
    events.DropHelm: "a helm is dropped between rounds",
    events.Target: "a target is chosen at the start of a turn, when there is more than one enemy",
    events.Defend: "a defence answers an attack that has landed on a technique",
    events.Fire: "a cell is picked after the defence",
    events.Grown: "a character grows after the fight",
    events.Riposte: "a riposte follows a defence that met a cell's cost exactly",
    **dict.fromkeys((events.Flee, events.Reinforce), "fighters come and go while a fight lasts"),
}
_MOST = {"hp": MAX_HP, "armour": MAX_ARMOUR, "helm": 1, "pool": MAX_DICE, "defence": MAX_DICE, "status": 1_000}


def to_do(fight: Fight) -> str:
    """What the fight waits for, such as "Ada must pick a cell"."""
    return "the fight is over" if fight.over else f"{fight.setup.names[fight.actor]} must {_TO_DO[fight.phase]}"


def apply(fight: Fight, event: Event) -> Fight:
    match event, fight.phase:
        case Rolled(), "attack":
            return _attack(fight, event)
        case Rolled(), "defence":
            return _defence(fight, event)
        case Rolled(), "initiative":
            return _initiative(fight, event)
        case events.Fire(), "pick":
            return _fire(fight, event)
        case events.Allocate(), "allocate":
            return _allocate(fight, event)
        case events.Defend(), "defend":
            return _defend(fight, event.dice)
        case events.Target(), "target":
            return _target(fight, event.fighter)
        case events.Riposte(), "riposte":
            return fight._replace(phase="attack") if event.take else turns.next_turn(fight)
        case events.DropHelm(), "allocate":
            return _drop_helm(fight, event.fighter)
        case events.Grown(), "over":
            _fighter(fight, event.fighter)
            return fight
        case events.Flee(), phase if phase != "over":
            return turns.resumed(_flee(fight, event.fighter))
        case events.Reinforce(), phase if phase != "over":
            return _reinforce(fight, event)
        case events.Adjust(), _:
            return turns.resumed(_adjust(fight, event))
    raise DiedropError(f"{_when(fight, event)}, and now {to_do(fight)}")


def settle(fight: Fight, event: Event) -> Event:
    """Write an attack's result into the event that ends it."""
    if not isinstance(event, events.Fire) or fight.phase != "pick":
        return event
    given = None if event.given is None else {fight.grid.cell(cell).name: seat for cell, seat in event.given}
    return fires([fight], None if event.cell is None else fight.grid.index(event.cell), given)[0]


def known_statuses(fight: Fight) -> dict[str, Status]:
    """The statuses that an adjustment may set: those of every weapon in the fight."""
    return {name: status for each in fight.setup.characters for name, status in each.weapon.all_statuses.items()}


def _when(fight: Fight, event: Event) -> str:
    if isinstance(event, events.Riposte) and not fight.setup.rules.riposte:
        return "this fight is played without ripostes"
    return _WHEN.get(type(event), "dice are thrown only when a roll is due")


def _fighter(fight: Fight, seat: int) -> Fighter:
    if not 0 <= seat < len(fight.fighters):
        raise DiedropError(f"there is no fighter {seat}; the seats are 0 to {len(fight.fighters) - 1}")
    return fight.fighters[seat]


def _gone(fighter: Fighter) -> str:
    return "fled" if fighter.fled_with else "fallen"


def _yet_to_allocate(fight: Fight, seat: int) -> Fighter:
    fighter = _fighter(fight, seat)
    if seat not in fight.waiting:
        why = (
            "has allocated, and that stands for the round" if fighter.hp else f"has {_gone(fighter)} and takes no part"
        )
        raise DiedropError(f"{fight.setup.names[seat]} {why}")
    return fighter


def _allocate(fight: Fight, event: events.Allocate) -> Fight:
    fighter = _yet_to_allocate(fight, event.fighter)
    split = event.initiative, event.offence, event.defence
    if min(split) < 0 or sum(split) != fighter.dice:
        raise DiedropError(
            f"the whole pool is split between initiative, offence and defence: {fight.setup.names[event.fighter]} "
            f"has {dice_words(fighter.dice)}, not {' + '.join(map(str, split))}"
        )
    if fighter.statuses:
        split = fighter.after_statuses(*split)
    fighter = fighter._replace(allocated=True, initiative=split[0], offence=split[1], defence=split[2])
    return turns.next_to_allocate(fight.with_fighter(event.fighter, fighter))


def _drop_helm(fight: Fight, seat: int) -> Fight:
    fighter = _yet_to_allocate(fight, seat)
    if not fighter.helm:
        raise DiedropError(f"only a helm can be dropped, and {fight.setup.names[seat]} wears none")
    return fight.with_fighter(seat, fighter._replace(helm=False, armour=fighter.armour - 1))


def _flee(fight: Fight, seat: int) -> Fight:
    fighter = _fighter(fight, seat)
    if not fighter.hp:
        raise DiedropError(f"{fight.setup.names[seat]} is out of the fight already")
    return fight.with_fighter(seat, fighter._replace(hp=0, fled_with=fighter.hp))


def _reinforce(fight: Fight, event: events.Reinforce) -> Fight:
    if len(fight.fighters) + len(fight.arriving) >= MAX_FIGHTERS:
        raise DiedropError(f"a fight has at most {MAX_FIGHTERS} fighters, counting those who have fallen or fled")
    if event.ally is not None:
        _fighter(fight, event.ally)
    fight = fight._replace(arriving=(*fight.arriving, event))
    return turns.next_to_allocate(turns.reinforced(fight)) if fight.phase == "allocate" else fight


def _target(fight: Fight, target: int) -> Fight:
    fighter = _fighter(fight, target)
    if target not in fight.enemies(fight.actor):
        why = "is on the attacker's own side" if fighter.hp else f"has {_gone(fighter)}"
        raise DiedropError(f"an attack is made on a standing enemy, and {fight.setup.names[target]} {why}")
    return turns.attacking(fight, target)


def _checked(fight: Fight, dice: tuple[LandedDie, ...], owner: int, count: int, whole: bool = False) -> None:
    """Typed dice that fell on nothing may be left out, unless `whole`; thrown ones are all there."""
    if len(dice) > count or (len(dice) < count and (whole or (dice and all(die.side >= 0 for die in dice)))):
        raise DiedropError(f"{fight.setup.names[owner]} has {dice_words(count)} in this throw, not {len(dice)}")
    kind = fight.setup.characters[owner].pool.die
    cells = fight.setup.cells[fight.attack.attacker if fight.attack else owner]
    for die in dice:
        check_die(die, kind)
        if die.cell not in cells or (die.out and die.cell):
            raise DiedropError(f"a die cannot lie on {die.cell!r} of {fight.grid.name}")


def unvoided(fight: Fight, dice: tuple[LandedDie, ...]) -> tuple[LandedDie, ...]:
    """The dice of one's own throw that a fumble has not voided."""
    out = [die.out for die in dice]
    return tuple(compress(dice, ~voided(out, fight.setup.rules))) if any(out) else dice


def _initiative(fight: Fight, rolled: Rolled) -> Fight:
    seat = fight.actor
    _checked(fight, rolled.dice, seat, fight.to_throw, whole=True)
    fighter = fight.fighters[seat]
    fighter = fighter._replace(scores=(*fighter.scores, sum(die.face for die in unvoided(fight, rolled.dice))))
    return turns.next_to_roll(fight.with_fighter(seat, fighter)._replace(waiting=fight.waiting[1:]))


def _attack(fight: Fight, rolled: Rolled) -> Fight:
    attack = attack_of(fight)
    _checked(fight, rolled.dice, attack.attacker, attack.dice)
    sequence = AttackSequence(fight.grid, fight.setup.rules, fight.fighters[attack.target].defence)
    sequence = sequence.attacked(_dice(fight, rolled.dice), [die.out for die in rolled.dice])
    lying = tuple(compress(rolled.dice, sequence.lying))
    if len({die.side < 0 for die in lying}) > 1:
        raise DiedropError("a roll is thrown or typed, not part of each")
    phase: Phase = "defend" if sequence.waits_for == "defence" else "pick"
    return fight._replace(phase=phase, attack=attack._replace(lying=lying))


def _dice(fight: Fight, dice: tuple[LandedDie, ...]) -> Dice:
    indices = fight.setup.cells[attack_of(fight).attacker]
    return Dice(np.array([indices[die.cell] for die in dice], np.int16), np.array([die.face for die in dice], np.int16))


def _defend(fight: Fight, dice: int) -> Fight:
    attack = attack_of(fight)
    target = fight.fighters[attack.target]
    if not 0 <= dice <= fight.most_defence:
        raise DiedropError(
            f"a defence is made of the dice left this round: {fight.setup.names[attack.target]} "
            f"can throw up to {dice_words(fight.most_defence)}, not {dice}"
        )
    fight = fight.with_fighter(attack.target, target._replace(defence=target.defence - dice))
    sequence = AttackSequence(fight.grid, fight.setup.rules, dice, _dice(fight, attack.lying))
    return fight._replace(phase=sequence.waits_for, attack=attack._replace(defending=dice))


def _defence(fight: Fight, rolled: Rolled) -> Fight:
    attack = attack_of(fight)
    _checked(fight, rolled.dice, attack.target, attack.defending)
    _checked(fight, rolled.lying, attack.attacker, len(attack.lying))
    lying = tuple(die for die in rolled.lying if not die.out)
    sequence = AttackSequence(fight.grid, fight.setup.rules, attack.defending, _dice(fight, lying))
    sequence = sequence.defended(_dice(fight, rolled.dice), [die.out for die in rolled.dice])
    attack = attack._replace(lying=lying, defence=unvoided(fight, rolled.dice))
    return fight._replace(phase=sequence.waits_for, attack=attack)


def _fire(fight: Fight, event: events.Fire) -> Fight:
    if (result := event.result) is None:
        return apply(fight, settle(fight, event))
    attack = attack_of(fight)
    if not fight.setup.filled[attack.attacker].issuperset(result.fired):
        raise DiedropError("only a cell that holds a technique can fire")
    if any(share.fighter not in in_reach(fight) for share in result.shares):
        raise DiedropError("only a standing minion of the enemy can be given a cell")
    fight = struck(fight, result)
    earned = result.riposte and fight.setup.rules.riposte and not attack.is_riposte
    if earned and fight.fighters[attack.target].hp and fight.fighters[attack.attacker].hp:
        return fight._replace(phase="riposte", attack=Attack(attack.target, attack.attacker, result.riposte, True))
    return turns.next_turn(fight)


def _adjust(fight: Fight, event: events.Adjust) -> Fight:
    fighter, value = _fighter(fight, event.fighter), event.value
    if event.what not in _MOST:
        raise DiedropError(f"what can be adjusted is {', '.join(_MOST)}, not {event.what!r}")
    if not 0 <= value <= _MOST[event.what]:
        raise DiedropError(f"{event.what} goes from 0 to {_MOST[event.what]:,}, not {value}")
    match event.what:
        case "hp":
            fighter = fighter._replace(hp=value, fled_with=0)
        case "pool":
            fighter = fighter._replace(pool=value)
        case "armour":
            fighter = fighter._replace(armour=value, helm=fighter.helm and value > 0)
        case "helm":
            fighter = fighter._replace(helm=bool(value), armour=max(fighter.armour, value))
        case "defence":
            if not fighter.allocated:
                raise DiedropError(f"{fight.setup.names[event.fighter]} has no defence dice before allocating")
            fighter = fighter._replace(defence=value)
        case "status":
            fighter = _with_status(fight, fighter, event.status, value)
    return fight.with_fighter(event.fighter, fighter)


def _with_status(fight: Fight, fighter: Fighter, name: str, rounds: int) -> Fighter:
    if not rounds:
        return cured(fighter, name)
    known = known_statuses(fight)
    if name not in known:
        raise DiedropError(f"no weapon in this fight defines the status {name!r}; use {', '.join(known)}")
    # It lasts for that many allocations, and this round's is one of them if it is still to come.
    until = fight.round + rounds - (not fighter.allocated)
    return afflicted(fighter, Affliction(name, known[name], until, begun=not fighter.allocated))
