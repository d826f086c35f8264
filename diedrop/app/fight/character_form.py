"""The form for a character's dice, hit points and armour."""

from collections.abc import Callable, Hashable
from functools import partial

from diedrop.app.kit import Column
from diedrop.attack import MAX_ARMOUR
from diedrop.dice import MAX_DICE
from diedrop.games.duel import Character
from diedrop.solids import SHAPES

_POOLS = {"10d6": "10d6", "13d4": "Rogue: 13d4", "8d12": "Barbarian: 8d12"}


def draw_kit(form: Column, character: Character, become: Callable[[Character], object], key: Hashable = None) -> None:
    def change(field: str, value: object) -> None:
        become(character.but(**{field: value}))

    def set_armour(armour: int) -> None:
        become(character.but(armour=armour, helm=character.helm and armour > 0))

    pool = character.pool
    form.stepper("Dice", pool.dice, lambda dice: change("pool", f"{dice}{pool.die}"), character.armour + 1, MAX_DICE)
    form.choice("", SHAPES, pool.die, lambda die: change("pool", f"{pool.dice}{die}"))
    form.choice("", _POOLS, str(pool), partial(change, "pool"))
    form.field("Hit points", str(character.hp), partial(change, "hp"), key=key)
    most = min(MAX_ARMOUR, pool.dice - 1)
    form.stepper("Armour", character.armour, set_armour, 0, most, tip="Each point costs a die and stops 1 damage")
    helm = partial(change, "helm") if character.armour else None
    form.toggle("One point is a helm", character.helm, helm, "It can be dropped between rounds, to get its die back")
    form.toggle("Minion", character.minion, partial(change, "minion"), "Falls to any damage")
