# A character in format 1. Every later release must read it: do not edit.
version: 1
name: Ада
description: Quick, and knows it.
weapon: grid.yaml
pool: 13d4
hp: 25
armour: 1
helm: true
minion: false
allocation: [1, 8, 3]
