"""Areas that scroll by the wheel or by their bar."""

from collections.abc import Hashable

from diedrop.app.kit import theme
from diedrop.app.kit.ui import Control, Pointer, Scroll, Ui
from diedrop.box import Box

_WHEEL_STEP = 60


def make_scrollable(ui: Ui, area: Control, scroll: Scroll, key: Hashable) -> None:
    area.wheel = lambda turn: scroll.wind(-turn * _WHEEL_STEP)
    track = Box(scroll.box.right, scroll.box.y + 3, 10, scroll.box.height - 6)
    length = max(track.height**2 / (track.height + scroll.most), 28)
    travel = max(track.height - length, 1)

    def drag(pointer: Pointer) -> None:
        scroll.wind((pointer.at[1] - track.y - length / 2) / travel * scroll.most - scroll.offset)

    control = ui.area(track, "", key=("scrollbar", key), press=drag, drag=drag)
    thumb = Box(track.x + 2, track.y + travel * scroll.offset / scroll.most, 6, length)
    ui.fill(thumb, theme.MUTED if control.hovered else theme.LINE, 3)
