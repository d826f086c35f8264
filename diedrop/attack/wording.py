"""The words for what an attack did, shared by the log, the screens and the terminal."""

from collections.abc import Iterable


def harm_words(damage: int, statuses: Iterable[str] = (), blocked: int = 0) -> str:
    """Such as "14 damage (16 less 2 for armour), prone". Empty if there is nothing to tell."""
    amount = [_damage_words(damage, blocked)] if damage or blocked else []
    return ", ".join([*amount, *dict.fromkeys(statuses)])


def takes_words(who: str, damage: int, statuses: Iterable[str] = (), blocked: int = 0) -> str:
    """Such as "Bo takes 0 damage, prone"."""
    return ", ".join([f"{who} takes {_damage_words(damage, blocked)}", *statuses])


def attacker_words(damage: int, healed: int, statuses: Iterable[str]) -> str:
    """Such as "takes 2 damage, heals 3, is reloading". Empty if there is nothing to tell."""
    amounts = {f"takes {damage} damage": damage, f"heals {healed}": healed}
    return ", ".join([*(words for words in amounts if amounts[words]), *(f"is {name}" for name in statuses)])


def added_words(added: int) -> list[str]:
    """A sentence on what the attacker's statuses did to the damage, if they did anything."""
    change = f"add {added} to" if added > 0 else f"take {-added} off"
    return [f"The attacker's statuses {change} the damage."] if added else []


def _damage_words(damage: int, blocked: int) -> str:
    return f"{damage} damage ({damage + blocked} less {blocked} for armour)" if blocked else f"{damage} damage"
