"""The course of a round: who must act next, when there is nothing for anyone to choose."""

from itertools import dropwhile

from diedrop.games.duel.character import Character
from diedrop.games.duel.harm import ticked
from diedrop.games.duel.setup import Setup
from diedrop.games.duel.state import Attack, Fight, Fighter


def start(setup: Setup) -> Fight:
    return next_to_allocate(Fight(setup, tuple(map(_fresh, setup.characters))))


def _fresh(character: Character) -> Fighter:
    return Fighter(character.hp, character.pool.dice, character.armour, character.helm)


def reinforced(fight: Fight) -> Fight:
    """The fight once those who were arriving have taken their seats."""
    setup, fighters = fight.setup, fight.fighters
    for each in fight.arriving:
        setup, fighters = setup.joined_by(each.seat, each.ally), (*fighters, _fresh(each.seat.character))
    return fight._replace(setup=setup, fighters=fighters, arriving=())


def decided(fight: Fight) -> bool:
    return len({side for side, fighter in zip(fight.setup.sides, fight.fighters, strict=True) if fighter.hp}) < 2


def ended(fight: Fight) -> Fight:
    return fight._replace(phase="over", waiting=(), attack=None)


def next_to_allocate(fight: Fight) -> Fight:
    waiting = tuple(seat for seat, fighter in enumerate(fight.fighters) if fighter.hp and not fighter.allocated)
    if waiting:
        return fight._replace(phase="allocate", waiting=waiting)
    # When initiative is rolled, everyone who bid starts with no score, and so has to roll.
    rolled = fight.setup.rules.rolled_initiative
    fighters = tuple(
        each._replace(scores=() if rolled and each.initiative else (each.initiative,)) for each in fight.fighters
    )
    waiting = tuple(seat for seat, fighter in enumerate(fighters) if not fighter.scores)
    return next_to_roll(fight._replace(fighters=fighters, waiting=waiting))


def next_to_roll(fight: Fight) -> Fight:
    """Initiative: those waiting roll; then any who are tied roll again; then the turns begin."""
    scores = {seat: each.scores for seat, each in enumerate(fight.fighters) if each.hp and each.allocated}
    every = list(scores.values())
    waiting = tuple(seat for seat in fight.waiting if seat in scores)
    waiting = waiting or tuple(seat for seat, score in scores.items() if every.count(score) > 1)
    if waiting:
        return fight._replace(phase="initiative", waiting=waiting)
    order = tuple(sorted(scores, key=scores.__getitem__, reverse=True))
    return next_turn(fight._replace(order=order, waiting=order))


def next_turn(fight: Fight) -> Fight:
    if decided(fight):
        return ended(fight)
    standing = (seat for seat in fight.waiting if fight.fighters[seat].hp)
    # Until their turn comes, it stays secret that a fighter has no offence dice.
    waiting = tuple(dropwhile(lambda seat: not fight.fighters[seat].offence, standing))
    if not waiting:
        return next_round(fight)
    fight = fight._replace(phase="target", waiting=waiting, attack=None)
    enemies = fight.enemies(waiting[0])
    return attacking(fight, enemies[0]) if len(enemies) == 1 else fight


def attacking(fight: Fight, target: int) -> Fight:
    seat = fight.waiting[0]
    attacker = fight.fighters[seat]
    attack = Attack(seat, target, attacker.offence)
    fight = fight.with_fighter(seat, attacker._replace(offence=0))
    return fight._replace(phase="attack", waiting=fight.waiting[1:], attack=attack)


def next_round(fight: Fight) -> Fight:
    if fight.round >= fight.setup.rules.rounds:
        return ended(fight)
    fighters = tuple(
        Fighter(
            old.hp,
            old.pool,
            old.armour,
            old.helm,
            tuple(each._replace(begun=True) for each in old.statuses if each.until > fight.round),
            fled_with=old.fled_with,
        )
        for old in fight.fighters
    )
    fight = ticked(Fight(fight.setup, fighters, fight.round + 1, arriving=fight.arriving))
    return ended(fight) if decided(fight) else next_to_allocate(reinforced(fight) if fight.arriving else fight)


def resumed(fight: Fight) -> Fight:
    """Go on after an adjustment, which may have felled anyone or brought them back."""
    if decided(fight):
        return ended(fight)
    if fight.phase == "allocate":
        return next_to_allocate(fight)
    if fight.phase == "initiative":
        return next_to_roll(fight)
    if fight.attack and fight.fighters[fight.attack.attacker].hp and fight.fighters[fight.attack.target].hp:
        return fight
    return next_turn(fight)
