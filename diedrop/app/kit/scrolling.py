"""Areas that scroll by the wheel or by their bar."""

from collections.abc import Hashable

from diedrop.app.kit import theme
from diedrop.app.kit.ui import Pointer, Scroll, Ui
from diedrop.box import Box

_WHEEL_STEP = 60


class ScrollingArea:
    """Lasts for one frame: lay things out from the top of `contents`, then `finish`."""

    def __init__(self, ui: Ui, box: Box, key: Hashable) -> None:
        self.ui, self.box, self.key = ui, box, key
        self.scroll: Scroll = ui.memory.setdefault(("scroll", key), Scroll(box))
        self.scroll.box = box.inset(-4, -3)  # room for focus rings
        self.contents = box.moved(0, -self.scroll.offset)
        self._offset, self._at_end = self.scroll.offset, self.scroll.offset >= self.scroll.most - 1
        self._control = ui.area(self.scroll.box, "", key=("scroll", key), scroll=self.scroll)

    def finish(self, bottom: float, follow: bool, shrink: bool) -> float:
        """Say where the contents ended, and get the height that the area takes up."""
        scroll, needed = self.scroll, max(bottom - self.contents.y - 2, 0)
        scroll.most = needed - self.box.height if needed > self.box.height + theme.GAP else 0
        scroll.wind(scroll.most if follow and self._at_end else 0)
        self.ui.unsettled |= scroll.offset != self._offset
        if scroll.most:
            self._control.wheel = lambda turn: scroll.wind(-turn * _WHEEL_STEP)
            _scrollbar(self.ui, scroll, self.key)
        return needed if shrink and not scroll.most else self.box.height


def _scrollbar(ui: Ui, scroll: Scroll, key: Hashable) -> None:
    track = Box(scroll.box.right, scroll.box.y + 3, 10, scroll.box.height - 6)
    length = max(track.height**2 / (track.height + scroll.most), 28)
    travel = max(track.height - length, 1)

    def drag(pointer: Pointer) -> None:
        scroll.wind((pointer.at[1] - track.y - length / 2) / travel * scroll.most - scroll.offset)

    control = ui.area(track, "", key=("scrollbar", key), press=drag, drag=drag)
    thumb = Box(track.x + 2, track.y + travel * scroll.offset / scroll.most, 6, length)
    ui.fill(thumb, theme.MUTED if control.hovered else theme.LINE, 3)
