name: Longsword
description: A beginner's sword. Most of the sheet is still to be learnt.
techniques:
  T: {name: Thrust, cost: 0, damage: SUM + 2, description: A quick point, colour: "#6f9fc8"}
  C: {name: Chop, cost: 4, damage: SUM + 10, description: A full swing from the shoulder, colour: "#d0705c"}
  L: {name: Leg Sweep, cost: 3, status: prone, worth: 4, description: The opponent falls, colour: "#86b07a"}
layout: |
  . . . . .
  . . . . .
  . . T . .
  . T C . .
  . . T L .
  . . . . .
  . . . . .
  . . . . .
