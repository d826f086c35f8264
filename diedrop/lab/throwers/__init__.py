"""How automatic players throw: clear of the walls, and as well as a practised person."""
