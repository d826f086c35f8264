name: Goblin
description: A minion, to be met in numbers. It falls to any damage.
weapon: dagger
pool: 5d4
hp: 1
minion: true
