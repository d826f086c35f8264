name: Hoplite
description: Holds the enemy off, braces, and then runs them through.
weapon: spear
hp: 32
