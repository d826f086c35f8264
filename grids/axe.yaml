# It suits a few large dice.
name: Axe
description: Dear cells that only a big die can pay for, and a haft for when none does.
techniques:
  C: {name: Cleave, cost: 8, damage: SUM + 3, colour: "#e58f86", description: The whole weight of the head}
  H: {name: Hew, cost: 5, damage: SUM, colour: "#f6c177", description: A short stroke from the shoulder}
  K: {name: Hook, cost: 6, damage: 2, status: prone, worth: 3, colour: "#bcd7f0", description: The beard catches an ankle}
  B: {name: Haft Bash, cost: 2, damage: 3, colour: "#d9c7a7", description: The blunt end}
layout: |
  . . . . .
  . . . . .
  C H . H C
  . . . . K
  . . B . .
  . . B . .
  . . . . .
  . . . . .
regions:
  Haft:
    decoration: true
    colour: "#eadfcd"
    polygon: [
      [105, 15], [112, 30], [111, 262], [115, 282], [95, 282], [99, 262], [98, 30]]
  Head:
    decoration: true
    colour: "#e4e9ed"
    polygon: [
      [91, 72], [119, 72], [130, 71], [135, 69.5], [142.5, 66.5], [149, 61], [153, 56.5], [158, 47.5],
      [160.5, 41], [165, 24], [179.5, 37.5], [182.5, 41], [188, 49], [190.5, 53], [194.5, 63.5], [198, 75],
      [199, 81], [200, 93], [199.5, 105], [199, 111], [196, 123], [192.5, 134], [190.5, 139], [185.5, 147.5],
      [179.5, 154.5], [165, 168], [159.5, 147.5], [155, 138.5], [149, 131], [144.5, 127], [140, 124.5],
      [132.5, 121.5], [119, 120], [91, 120], [80, 121], [75, 122.5], [67.5, 125.5], [61, 131], [57, 135.5],
      [53.5, 141], [50.5, 147.5], [45, 168], [30.5, 154.5], [27.5, 151], [22, 143], [19.5, 139],
      [15.5, 128.5], [12, 117], [11, 111], [10.5, 105], [10, 93], [10.5, 87], [12, 75], [14, 69], [17.5, 58],
      [19.5, 53], [24.5, 44.5], [30.5, 37.5], [45, 24], [49.5, 41], [53.5, 51], [59, 59], [65.5, 65],
      [72.5, 69], [80, 71]]
