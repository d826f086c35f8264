# One large, costly target that takes many dice, and wild magic that burns whoever throws carelessly.
name: Wand
techniques:
  F: {name: Fireball, cost: 9, damage: SUM + 3, colour: "#f6c177", description: Pour in enough dice and it catches}
  S: {name: Spark, cost: 2, damage: 2, bonus: true, colour: "#bcd7f0", description: A stray crackle}
  B: {name: Blowback, cost: 2, damage: DICE + 1, hazard: true, colour: "#cdb4db", description: The spell bites back}
regions:
  Halo: {decoration: true, colour: "#fdf6e7", circle: [105, 132, 71]}
  Shaft:
    decoration: true
    colour: "#c9ad8c"
    polygon: [
      [102.5, 204], [107.5, 204], [111, 280], [99, 280]]
  Ferrule: {decoration: true, colour: "#e2cd95", rect: [97, 250, 16, 5]}
  Tip: {decoration: true, colour: "#e2cd95", circle: [105, 203, 6]}
  Sigil:
    technique: F
    polygon: [
      [105, 68], [118.5, 82], [137, 76.5], [142, 95], [160.5, 100], [155, 118.5], [169, 132], [155, 145.5],
      [160.5, 164], [142, 169], [137, 187.5], [118.5, 182], [105, 196], [91.5, 182], [73, 187.5], [68, 169],
      [49.5, 164], [55, 145.5], [41, 132], [55, 118.5], [49.5, 100], [68, 95], [73, 76.5], [91.5, 82]]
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
  Left spark: {technique: S, circle: [36, 50, 14]}
  Right spark: {technique: S, circle: [174, 50, 14]}
  High rune: {circle: [105, 34, 14]}
  Left rune: {circle: [28, 196, 12]}
  Right rune: {circle: [182, 196, 12]}
