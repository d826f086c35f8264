"""A second way to reach a referee: from other computers. No rule of any game is written here."""
