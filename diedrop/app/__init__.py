"""The window and its screens. The only user of pygame."""
