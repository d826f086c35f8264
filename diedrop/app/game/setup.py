"""The base of a game's set-up, where a group may have chosen and typed a good deal."""

from diedrop.app.kit import Action, dialogs
from diedrop.app.window import Screen


class SetupScreen(Screen):
    def choices(self) -> object:
        """A value that changes whenever the players change anything."""
        raise NotImplementedError

    def shown(self) -> None:
        self._untouched = self.choices()

    def leave(self, go: Action) -> None:
        if self.choices() == self._untouched:
            go()
        else:
            words = "The game has not started, so these characters are not saved."
            dialogs.ask(self.ui, "Leave the set-up?", words, {"Leave": go})
