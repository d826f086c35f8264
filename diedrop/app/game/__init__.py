"""What the screens of all logged games share."""
