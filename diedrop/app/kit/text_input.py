"""The system's input method, in which Chinese, Japanese and accented letters are composed."""

from collections.abc import Hashable

import pygame


class TextInput:
    """It is on only while a field has the focus, as otherwise it would swallow the letter shortcuts."""

    def __init__(self) -> None:
        self.composing = ""  # shown at the caret, but no part of the text yet
        self.place = 0  # of the caret within that
        self.on = True  # as SDL starts
        self._field: Hashable = None
        self._caret: pygame.Rect | None = None

    def compose(self, event: pygame.Event) -> None:
        if event.type == pygame.TEXTINPUT:
            self.composing = ""
        elif event.text and event.length == len(event.text):  # Linux sends it in pieces, each with where it starts
            self.composing = self.composing[: event.start] + event.text
            self.place = len(self.composing)
        else:
            self.composing, self.place = event.text, event.start

    def follow(self, field: Hashable, caret: pygame.Rect | None) -> None:
        """Say which field has the focus, and where in the window its caret is. The list of candidates opens there."""
        if self.on and (caret is None or (self.composing and field != self._field)):
            pygame.key.stop_text_input()
            self.on, self.composing = False, ""
        if caret and (caret != self._caret or not self.on):
            pygame.key.set_text_input_rect(caret)
        if caret and not self.on:
            pygame.key.start_text_input()
            self.on = True
        self._field, self._caret = field, caret
