"""The grid designer: an editor with live odds."""
