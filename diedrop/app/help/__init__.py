"""What F1 shows: the keys that a screen has bound, and the rules that it names."""
