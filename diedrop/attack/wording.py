"""The words for what an attack did, shared by the log, the screens and the terminal."""

from collections.abc import Iterable


def harm_words(damage: int, statuses: Iterable[str] = (), blocked: int = 0) -> str:
    """Such as "14 damage (16 less 2 for armour), prone". Empty if there is nothing to tell."""
    amount = [_damage_words(damage, blocked)] if damage or blocked else []
    return ", ".join([*amount, *dict.fromkeys(statuses)])


def takes_words(who: str, damage: int, statuses: Iterable[str] = (), blocked: int = 0) -> str:
    """Such as "Bo takes 0 damage, prone"."""
    return ", ".join([f"{who} takes {_damage_words(damage, blocked)}", *statuses])


def _damage_words(damage: int, blocked: int) -> str:
    return f"{damage} damage ({damage + blocked} less {blocked} for armour)" if blocked else f"{damage} damage"
