"""What the screens of the story games share."""
