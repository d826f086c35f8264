"""Die Drop on the screen: setting up, fighting and growing."""
