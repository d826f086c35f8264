# It suits many small dice.
name: Dagger
description: One small target in blank space, cheap to fire and hard to land on.
techniques:
  V: {name: Vitals, cost: 0, damage: 3 * SUM + 2, colour: "#e58f86", description: One thrust between the ribs}
  N: {name: Nick, cost: 1, damage: DICE + 2, colour: "#d5dee6", description: A shallow cut in passing}
  F: {name: Flick, cost: 1, damage: 2, bonus: true, colour: "#f3d98b", description: A second blade from the sleeve}
regions:
  Outer ring: {decoration: true, colour: "#faf5f0", circle: [105, 118, 46]}
  Inner ring: {decoration: true, colour: "#f6e8e1", circle: [105, 118, 30]}
  Grip: {decoration: true, colour: "#c9ad8c", rect: [98, 248, 14, 26]}
  Pommel: {decoration: true, colour: "#e2cd95", circle: [105, 276, 8]}
  Guard:
    decoration: true
    colour: "#e2cd95"
    polygon: [
      [90, 241], [120, 241], [125, 240.5], [130, 239.5], [133.5, 238], [139, 235], [141, 234.5], [143, 235],
      [144, 236], [144.5, 238], [143.5, 240], [139, 245], [135, 247], [130, 248.5], [124, 249], [86, 249],
      [80, 248.5], [75, 247], [71, 245], [68, 242], [66.5, 240], [65.5, 238], [66, 236], [67, 235],
      [69, 234.5], [71, 235], [76.5, 238], [80, 239.5], [85, 240.5]]
  Vitals: {technique: V, circle: [105, 118, 11]}
  Blade: {technique: N, polygon: [[105, 168], [112, 181], [117, 196], [120, 214], [120, 240], [90, 240], [90, 214], [93, 196], [98, 181]]}
  Left sleeve: {technique: F, polygon: [[38, 172], [58, 200], [38, 228], [18, 200]]}
  Right sleeve: {technique: F, polygon: [[172, 172], [192, 200], [172, 228], [152, 200]]}
  Throat: {circle: [105, 38, 12]}
  Left flank: {circle: [34, 76, 12]}
  Right flank: {circle: [176, 76, 12]}
  Left edge: {circle: [75, 211, 10]}
  Right edge: {circle: [135, 211, 10]}
  Collar: {circle: [105, 94, 8]}
