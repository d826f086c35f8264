"""A drop on a die-drop table, in the tray."""
