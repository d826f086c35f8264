# The target takes many dice.
name: Wand
description: One large, costly target, and wild magic that burns whoever throws carelessly.
techniques:
  F: {name: Fireball, cost: 7, damage: SUM + 2, colour: "#f0a08c", description: Pour in enough dice and it catches}
  S: {name: Spark, cost: 1, damage: 3, bonus: true, colour: "#bcd7f0", description: A stray crackle}
  B: {name: Blowback, cost: 2, damage: DICE + 1, hazard: true, description: The spell bites back}
regions:
  Halo: {decoration: true, colour: "#fdf6e7", circle: [105, 132, 66]}
  Shaft:
    decoration: true
    colour: "#c9ad8c"
    polygon: [
      [102.5, 199], [107.5, 199], [111, 280], [99, 280]]
  Ferrule: {decoration: true, colour: "#e2cd95", rect: [97, 250, 16, 5]}
  Tip: {decoration: true, colour: "#e2cd95", circle: [105, 198, 6]}
  Sigil:
    technique: F
    polygon: [
      [105, 88], [114.5, 97], [127, 94], [130.5, 106.5], [143, 110], [140, 122.5], [149, 132], [140, 141.5],
      [143, 154], [130.5, 157.5], [127, 170], [114.5, 167], [105, 176], [95.5, 167], [83, 170], [79.5, 157.5],
      [67, 154], [70, 141.5], [61, 132], [70, 122.5], [67, 110], [79.5, 106.5], [83, 94], [95.5, 97]]
  Left flames:
    technique: B
    polygon: [
      [14, 282], [14, 232], [24, 244], [30, 222], [42, 242], [52, 230], [58, 250], [74, 246], [70, 264],
      [84, 282]]
  Right flames:
    technique: B
    polygon: [
      [196, 282], [196, 232], [186, 244], [180, 222], [168, 242], [158, 230], [152, 250], [136, 246],
      [140, 264], [126, 282]]
  North-west spark: {technique: S, circle: [58, 85, 15]}
  North-east spark: {technique: S, circle: [152, 85, 15]}
  South-west spark: {technique: S, circle: [58, 179, 15]}
  South-east spark: {technique: S, circle: [152, 179, 15]}
  High rune: {circle: [105, 34, 14]}
  Left rune: {circle: [25, 132, 12]}
  Right rune: {circle: [185, 132, 12]}
  Crown: {circle: [105, 73, 10]}
  West ember: {circle: [29, 189, 10]}
  East ember: {circle: [181, 189, 10]}
