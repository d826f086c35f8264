name: Barbarian
description: A few large dice, for cells that small ones cannot pay for.
weapon: axe
pool: 8d12
hp: 35
