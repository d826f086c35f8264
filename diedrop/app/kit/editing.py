"""Text with a caret and a selection."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass, replace

LONGEST = 10_000


@dataclass(frozen=True)
class EditedText:
    text: str
    caret: int = 0
    anchor: int = 0  # the other end of the selection

    @property
    def span(self) -> tuple[int, int]:
        return min(self.caret, self.anchor), max(self.caret, self.anchor)

    @property
    def selected(self) -> str:
        return self.text[slice(*self.span)]

    def all_selected(self) -> EditedText:
        return EditedText(self.text, len(self.text), 0)

    def moved(self, to: int, selecting: bool = False) -> EditedText:
        to = min(max(to, 0), len(self.text))
        return replace(self, caret=to, anchor=self.anchor if selecting else to)

    def beside(self, step: int, by_word: bool = False) -> int:
        """The place one character or word to the left (-1) or right (+1) of the caret."""
        if not by_word:
            return self.caret + step
        ahead = self.text[self.caret :] if step > 0 else self.text[: self.caret][::-1]
        word = re.match(r"\W*\w*", ahead)
        return self.caret + step * (word.end() if word else 0)

    def typed(self, new: str) -> EditedText:
        """With `new` in place of the selection."""
        start, end = self.span
        new = new.replace("\t", " ")  # a pasted row of a spreadsheet keeps its cells apart
        new = "".join(each for each in new if each == "\n" or unicodedata.category(each) not in ("Cc", "Cs"))
        new = new[: max(LONGEST - len(self.text) + end - start, 0)]
        return EditedText(self.text[:start] + new + self.text[end:]).moved(start + len(new))

    def erased(self, to: int) -> EditedText:
        """Without the selection, or else without all from the caret to an index."""
        return (self if self.selected else self.moved(to, selecting=True)).typed("")
