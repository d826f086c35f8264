"""A picture as a list of strokes, so that only where it differs from the last picture is painted again."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

import pygame

_MOST_PATCHES = 48


class Stroke(NamedTuple):
    area: tuple[int, ...]  # the pixels that it may touch
    paint: Callable[..., object]  # called with the surface and the arguments; equal ones must paint the same
    arguments: tuple[Hashable, ...]
    opaque: bool = False  # it hides all that is under its area


def repaint(surface: pygame.Surface, old: list[Stroke], new: list[Stroke]) -> list[pygame.Rect]:
    """Turn a surface that shows `old` into one that shows `new`, and say where it changed."""
    patches = _merged([pygame.Rect(stroke.area) for stroke in _changed(old, new)])
    areas = [pygame.Rect(stroke.area) for stroke in new] if patches else []
    for patch in patches:
        touching = patch.collidelistall(areas)
        lowest = max((i for i in touching if new[i].opaque and areas[i].contains(patch)), default=0)
        for index in touching[touching.index(lowest) if lowest else 0 :]:
            surface.set_clip(patch.clip(areas[index]))
            new[index].paint(surface, *new[index].arguments)
    surface.set_clip(None)
    return patches


def _changed(old: list[Stroke], new: list[Stroke]) -> list[Stroke]:
    """Those that have come, gone or changed places."""
    come_or_gone = set(new).symmetric_difference(old) if len(new) != len(old) else set()  # hashing them is slow
    if come_or_gone:
        old, new = ([stroke for stroke in each if stroke not in come_or_gone] for each in (old, new))
    return [*come_or_gone, *(stroke for pair in zip(old, new, strict=False) if pair[0] != pair[1] for stroke in pair)]


def _merged(areas: list[pygame.Rect]) -> list[pygame.Rect]:
    """A few rectangles that cover these and do not overlap."""
    patches: list[pygame.Rect] = []
    for area in areas:
        while (hit := area.collidelist(patches)) >= 0:
            area = area.union(patches.pop(hit))
        patches.append(area)
    return [patches[0].unionall(patches[1:])] if len(patches) > _MOST_PATCHES else patches
