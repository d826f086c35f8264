"""The practice tray: any sheet and any dice, with no game around them."""
