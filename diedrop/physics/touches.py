"""Where dice touch walls and each other."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from diedrop.physics.vectors import Index, Mask, Rows


class Touches(NamedTuple):
    """One entry for each die in each touch. A touch between dice has two, which are each other's `partner`."""

    die: Index
    partner: Index  # at a wall, the entry's own number
    heading: Rows  # (2, entries): toward the wall or the other die's centre, seen from above
    normal: Rows  # (3, entries): into what is touched
    arm: Rows  # (3, entries): from the die's centre to the touch
    depth: Rows

    @property
    def paired(self) -> Mask:
        return self.partner != np.arange(len(self.partner))

    def plus(self, more: Touches | None) -> Touches:
        if more is None:
            return self
        more = more._replace(partner=more.partner + len(self.die))
        return Touches._make(np.concatenate([self[field], more[field]], axis=-1) for field in range(len(self)))
