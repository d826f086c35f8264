# Reach and footing.
name: Spear
description: Hold the enemy off, plant the butt, and next round run them through.
statuses:
  held off: {offence: -3}
  braced: {armour: +1}
techniques:
  I: {name: Impale, cost: 2, damage: SUM + 10, needs: braced, colour: "#e58f86", description: Their own weight does it}
  J: {name: Jab, cost: 1, damage: HIGH + 2, status: held off, colour: "#f6c177", description: Keep them at the point}
  B: {name: Brace, cost: 1, gain: braced, bonus: true, colour: "#bcd7f0", description: Butt to the ground}
regions:
  Shield rim: {decoration: true, colour: "#f1e6c8", circle: [105, 190, 80]}
  Shield: {decoration: true, colour: "#fbf7ec", circle: [105, 190, 73]}
  Shield band: {decoration: true, colour: "#f4ecd6", circle: [105, 190, 40]}
  Shield field: {decoration: true, colour: "#fbf7ec", circle: [105, 190, 36]}
  Stud 1: {decoration: true, colour: "#e2cd95", circle: [134.5, 119.5, 2]}
  Stud 2: {decoration: true, colour: "#e2cd95", circle: [175.5, 160.5, 2]}
  Stud 3: {decoration: true, colour: "#e2cd95", circle: [175.5, 219.5, 2]}
  Stud 4: {decoration: true, colour: "#e2cd95", circle: [134.5, 260.5, 2]}
  Stud 5: {decoration: true, colour: "#e2cd95", circle: [75.5, 260.5, 2]}
  Stud 6: {decoration: true, colour: "#e2cd95", circle: [34.5, 219.5, 2]}
  Stud 7: {decoration: true, colour: "#e2cd95", circle: [34.5, 160.5, 2]}
  Stud 8: {decoration: true, colour: "#e2cd95", circle: [75.5, 119.5, 2]}
  Shaft: {decoration: true, colour: "#c9ad8c", rect: [101, 120, 8, 150]}
  Butt spike:
    decoration: true
    colour: "#c3ccd4"
    polygon: [
      [105, 264], [110.5, 264], [110.5, 270], [105, 284], [99.5, 270], [99.5, 264]]
  Pennon:
    decoration: true
    colour: "#f0cfc8"
    polygon: [
      [109, 124], [117, 119.5], [125, 118], [133, 118], [142, 118.5], [151.5, 118.5], [161.5, 116.5], [173, 112],
      [186, 104], [172, 119], [190, 124], [177.5, 130.5], [166, 133], [155, 134], [145, 133], [135.5, 132],
      [126.5, 131.5], [117.5, 132.5], [109, 136]]
  Socket:
    decoration: true
    colour: "#e2cd95"
    polygon: [
      [105, 108], [113, 108], [111, 124], [113, 126], [113, 130], [110.5, 132], [110.5, 138], [105, 138], [99.5, 138],
      [99.5, 132], [97, 130], [97, 126], [99, 124], [97, 108]]
  Edge:
    decoration: true
    colour: "#e4e9ed"
    polygon: [
      [105, 13], [110, 20.5], [115.5, 28.5], [121, 37.5], [125.5, 47], [129.5, 56.5], [132.5, 66], [134, 74.5],
      [134, 83], [133, 90.5], [130.5, 97], [127, 103], [122.5, 108], [117, 112.5], [111, 116], [99, 116], [93, 112.5],
      [87.5, 108], [83, 103], [79.5, 97], [77, 90.5], [76, 83], [76, 74.5], [77.5, 66], [80.5, 56.5], [84.5, 47],
      [89, 37.5], [94.5, 28.5], [100, 20.5]]
  Head:
    technique: I
    polygon: [
      [105, 26], [109, 31.5], [113.5, 38.5], [117.5, 45.5], [121.5, 53], [124.5, 60.5], [127, 68], [128, 75],
      [128.5, 82], [127.5, 88.5], [125.5, 94], [122.5, 99], [118.5, 103], [114, 107], [109, 110], [101, 110],
      [96, 107], [91.5, 103], [87.5, 99], [84.5, 94], [82.5, 88.5], [81.5, 82], [82, 75], [83, 68], [85.5, 60.5],
      [88.5, 53], [92.5, 45.5], [96.5, 38.5], [101, 31.5]]
  Grip:
    technique: J
    polygon: [
      [105, 152], [118, 152], [126, 160], [126, 192], [118, 200], [105, 200], [92, 200], [84, 192], [84, 160],
      [92, 152]]
  Left foot: {technique: B, circle: [55, 168, 19]}
  Right foot: {technique: B, circle: [155, 168, 19]}
  Left guard: {circle: [66, 228, 13]}
  Right guard: {circle: [144, 228, 13]}
  High left: {circle: [38, 66, 12]}
  High right: {circle: [172, 66, 12]}
  Left feint: {circle: [66, 80, 10]}
  Right feint: {circle: [144, 80, 10]}
