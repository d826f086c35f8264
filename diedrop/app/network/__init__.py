"""Hosting and joining in the app, and keeping a game's screen in step with moves made elsewhere."""
