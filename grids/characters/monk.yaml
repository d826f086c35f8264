name: Monk
description: Strikes pressure points, and leaves the opponent short of dice.
weapon: qi
hp: 31
