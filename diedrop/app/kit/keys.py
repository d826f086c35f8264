"""The names of keys, which are the same on every keyboard."""

import re
from string import ascii_lowercase, digits

import pygame

_MODIFIERS = (("ctrl+", pygame.KMOD_CTRL | pygame.KMOD_META), ("alt+", pygame.KMOD_ALT), ("shift+", pygame.KMOD_SHIFT))
_RENAMED = {"return": "enter", "page up": "pageup", "page down": "pagedown", "+": "plus"}
_LETTER_PLACES = {getattr(pygame, f"KSCAN_{letter.upper()}"): letter for letter in ascii_lowercase}
_DIGIT_PLACES = {getattr(pygame, f"KSCAN_{digit}"): digit for digit in digits}


def key_name(event: pygame.Event) -> str:
    """Such as "ctrl+shift+z". A Mac's Command key counts as Ctrl, and the keypad as the other keys.

    A key with no Latin letter goes by its place on a US keyboard. So do the digits, which French and Czech ones shift.
    """
    name, place = re.sub(r"^\[(.)\]$", r"\1", pygame.key.name(event.key)), getattr(event, "scancode", 0)
    if place in _DIGIT_PLACES:
        name = _DIGIT_PLACES[place]
    elif not (name and name.isascii()):
        name = _LETTER_PLACES.get(place, name)
    return "".join(prefix for prefix, mask in _MODIFIERS if event.mod & mask) + _RENAMED.get(name, name)
