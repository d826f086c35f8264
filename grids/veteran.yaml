name: Veteran's Sword
description: The longsword after years of fights, drill and good teachers.
techniques:
  T: {name: Thrust, cost: 0, damage: SUM + 2, description: A quick point, colour: "#6f9fc8"}
  C: {name: Heavy Chop, cost: 4, damage: SUM + 10, description: A full swing from the shoulder, colour: "#d0705c"}
  K: {name: Knee Kick, cost: 3, status: prone, worth: 4, description: The opponent falls, colour: "#86b07a"}
  S: {name: Sidearm Sweep, cost: 2, damage: 2, bonus: true, description: A cut with the off hand, colour: "#d9b45b"}
layout: |
  . . . . .
  . . T . .
  . T T . S
  . T C C .
  . . T K .
  S . . K .
  S . . . .
  . . . . .
upgrades:
  C3: {damage: +1}
  C4: {cost: -1}
