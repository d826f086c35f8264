"""Carrying a split of the pool over to another number of dice."""

from collections.abc import Sequence


def scaled(split: Sequence[int], dice: int) -> tuple[int, int, int]:
    """An allocation for a pool of another size: the same bid, and the rest in the same ratio."""
    bid, offence, defence = split
    if not offence + defence:
        return dice, 0, 0
    bid = min(bid, max(dice - 1, 0))
    offence = int((dice - bid) * offence / (offence + defence) + 0.5)
    return bid, offence, dice - bid - offence
