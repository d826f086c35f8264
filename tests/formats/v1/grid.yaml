# Every key of format version 1. Never edit this file: later releases must still read it.
version: 1
name: Cięcie Удар 突き
description: One of everything
kind: weapon
sheet: [200, 280]
margin: 12
gutter: 4.5
landing: centre
image: grid.png
statuses:
  stunned: {dice: -2, rounds: 2}
techniques:
  T: {name: Thrust, cost: 1, damage: 2 * SUM - DICE + 1, description: A quick point, colour: teal}
  P: {name: Pommel, cost: 3, status: stunned, effect: Ears ring, worth: 2.5, bonus: true}
  B: {name: Blowback, damage: DICE, hazard: true, text: [odd, even]}
layout: |
  T . P
  . T .
upgrades:
  B2: {damage: +2, cost: -1}
regions:
  Blade: {decoration: true, colour: "#cccccc", polygon: [[90, 10], [110, 10], [100, 270]]}
  Heart: {technique: T, circle: [100, 140, 12]}
  Ward: {technique: B, rect: [20, 240, 60, 25], text: Ouch}
