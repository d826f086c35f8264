"""The tray on screen: its sheet, its dice, and the hand that throws them."""
