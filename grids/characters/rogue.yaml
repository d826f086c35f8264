name: Rogue
description: Many small dice, and one small target that is worth the trouble.
weapon: dagger
pool: 13d4
hp: 32
