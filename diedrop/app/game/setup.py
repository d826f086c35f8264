"""The base of a game's set-up, where a group may have chosen and typed a good deal."""

from __future__ import annotations

from diedrop.app.kit import Action, dialogs
from diedrop.app.window import Screen


class SetupScreen(Screen):
    def written(self) -> object:
        """A value that changes whenever the players change anything."""
        raise NotImplementedError

    def shown(self) -> None:
        self._untouched = self.written()

    def leave(self, go: Action) -> None:
        if self.written() == self._untouched:
            go()
        else:
            words = "The game has not started, so these characters are not saved."
            dialogs.ask(self.ui, "Leave the set-up?", words, {"Leave": go})
