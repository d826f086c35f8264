"""The library on screen: its shelves, the character screen, and opening any file."""
