"""What screens are made of. A screen describes itself afresh from its state on every frame."""

from diedrop.app.kit import dialogs, theme
from diedrop.app.kit.buttons import button, focus_ring, toolbar
from diedrop.app.kit.file_dialog import open_file, save_file
from diedrop.app.kit.ui import Action, Pointer, Ui
from diedrop.app.kit.widgets import Column, fixed_panel, menu, panel
from diedrop.box import Box, Point
