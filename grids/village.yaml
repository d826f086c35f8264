# A village from one handful. Each d6 is a household, and each d4 a landmark. They stand where they fall.
name: Village
description: A d6 is a household, a d4 a landmark. Close dice are kin; equal readings are rivals.
kind: table
handful: 2d4 + 8d6
image: village.png
techniques:
  G:
    name: The Green
    colour: "#cfe6a6"
    text:
      d4: [A well that echoes late, Stocks with someone in them, An elm where oaths are sworn, A statue with a new head]
      d6:
        1-2: "An inn with [[2d4]] guests"
        3: The reeve, deep in debt
        4: A baker who hears it all
        5: A smith who makes no blades
        6: A shop, shut since spring
  W:
    name: Woodside
    colour: "#a9cf9c"
    text:
      d4: [A shrine hung with antlers, A gallows gone green, A fence that faces the trees, A path that no one admits to]
      d6:
        1-2: "Woodcutters with [[1d4 + 1]] children"
        3: A poacher who is owed favours
        4: A herbalist, older than she looks
        5: A beekeeper who talks in his sleep
        6: An empty hut with a warm hearth
  H:
    name: The Hill
    colour: "#e6d2a8"
    text:
      d4: [A watchtower with no stair, A chapel and its cracked bell, A windmill that turns in a calm, A barrow used as a cellar]
      d6:
        1-2: "A shepherd, [[2d6]] ewes short"
        3-4: A manor, with half its rooms shut
        5: A priest who was once a soldier
        6: A stargazer who pays in old coin
  L:
    name: The Lanes
    colour: "#f0c4ae"
    text:
      d4: [A cockpit behind a barn, An oven shared by all, A wall of chalked warnings, A house burnt and never cleared]
      d6:
        1-3: "A crowded cottage of [[2d4 + 2]]"
        4: A weaver who lends money
        5: An alewife and her rival sister
        6: A carter who asks no questions
  S:
    name: Waterside
    colour: "#b9dcd8"
    text:
      d4: [A mill with a jammed wheel, A jetty too big for the river, A stone that marks three floods, A spring that cures warts]
      d6:
        1-2: "Eel fishers with [[1d3 + 1]] boats"
        3: A tanner whom no one visits
        4: A washerwoman who knows every stain
        5-6: A boatwright, hiding a stranger
  F:
    name: The Fields
    colour: "#f3e19c"
    text:
      1-3: "A farm with [[2d6]] cows"
      4: A tithe barn, oddly empty
      5: A scarecrow in a fine coat
      6: A tinkers' camp
  B:
    name: The Far Bank
    colour: "#d6cde4"
    roll: d100
    text:
      01-40: "Graves, [[1d4]] of them fresh"
      41-70: A toll house, and its bully
      71-95: An exile's hut
      96-00: The first village, in ruins
regions:
  Woodside:
    technique: W
    polygon: [
      [10, 117.6], [11, 119], [14.6, 119.6], [20.6, 119.9], [27.6, 119.5], [38.3, 117.9], [64.8, 112.4],
      [65.7, 111.6], [67.6, 105.6], [69.5, 101.8], [73.5, 96], [76.4, 92.9], [82, 88.5], [85.7, 86.4], [89.3, 84.8],
      [97.7, 82.2], [103.4, 50.9], [105.1, 37.2], [105, 23.5], [104, 16.7], [102.7, 12.4], [101.7, 12], [17, 12],
      [14.3, 12.6], [11.6, 14.5], [10.5, 16.4], [10, 19]]
  The Hill:
    technique: H
    polygon: [
      [103.7, 80.3], [103.9, 81.3], [104.7, 82], [111.4, 82.7], [115.1, 83.6], [122.2, 86.3], [126, 88.5],
      [131.9, 93.2], [136.8, 99], [140.2, 105.2], [142.5, 112.3], [143.3, 119.3], [144.3, 120.4], [178.9, 111.5],
      [188.4, 110.2], [199.3, 110.1], [200, 108.9], [200, 19], [199.7, 16.9], [198.8, 15.1], [196.2, 12.8],
      [193, 12], [109.5, 12.3], [108.9, 13.5], [110.2, 20.9], [110.7, 28.2], [110.3, 39.6], [108.9, 50.8]]
  The Lanes:
    technique: L
    polygon: [
      [11.7, 124.6], [10.5, 125], [10, 126.1], [10, 209.2], [10.3, 210.1], [11.2, 210.7], [29.7, 213.7],
      [61.1, 221.2], [73.6, 223.6], [87.7, 225.1], [96.5, 225.1], [99.2, 224.7], [99.8, 223.5], [99.3, 213.8],
      [100, 203], [101.7, 192.3], [106.8, 166.7], [107.8, 159.6], [107.4, 158.4], [106.5, 157.9], [96.6, 157.3],
      [89.3, 155.2], [82.4, 151.8], [76.4, 147.1], [71.5, 141.4], [67.8, 134.8], [65.4, 127.2], [64.6, 119.3],
      [63.7, 118.2], [30, 124.7], [20.6, 125.3]]
  Waterside:
    technique: S
    polygon: [
      [105.1, 222.9], [105.7, 223.9], [106.7, 224.3], [137.3, 220.4], [156.8, 219.8], [174.2, 221.2],
      [185.7, 223.2], [198.2, 226.2], [199.7, 225.6], [200, 224.7], [200, 117.3], [199.5, 116.2], [196.7, 115.6],
      [191.4, 115.5], [180.8, 116.6], [171.8, 118.6], [143.4, 126.4], [142.6, 127.2], [140.4, 134.4],
      [138.5, 138.2], [136.5, 141.4], [131.9, 146.8], [128.7, 149.6], [122.7, 153.4], [113.8, 157], [105.6, 202.2],
      [104.7, 212.4]]
  The Fields:
    technique: F
    polygon: [
      [11.7, 222.4], [10.4, 222.8], [10, 223.9], [10, 278], [10.9, 281.4], [13.2, 283.9], [17, 285], [104.9, 285],
      [106.2, 284.3], [107.1, 275.6], [106.7, 265.3], [104.4, 250.5], [101.9, 237.7], [101.3, 236.8], [85.3, 236.6],
      [71.8, 235.1], [58.5, 232.5], [27.3, 225]]
  The Far Bank:
    technique: B
    polygon: [
      [108.7, 235.7], [107.7, 236.3], [107.4, 237.3], [111.9, 263.3], [112.6, 274.1], [111.9, 283.6],
      [112.7, 284.8], [193, 285], [196.8, 283.9], [199.2, 281.2], [200, 278], [200, 239.9], [199.2, 238.6],
      [188.7, 235.7], [178, 233.5], [167.2, 232.1], [156.4, 231.4], [138.3, 232]]
  The Green:
    technique: G
    polygon: [
      [138.3, 120], [137.7, 113.6], [135.7, 107.4], [132.5, 101.7], [128.3, 96.7], [123.1, 92.6], [117.1, 89.5],
      [110.7, 87.6], [104, 87], [97.3, 87.6], [90.9, 89.5], [84.9, 92.6], [79.7, 96.7], [75.5, 101.7],
      [72.3, 107.4], [70.3, 113.6], [69.7, 120], [70.3, 126.4], [72.3, 132.6], [75.5, 138.3], [79.7, 143.3],
      [84.9, 147.4], [90.9, 150.5], [97.3, 152.4], [104, 153], [110.7, 152.4], [117.1, 150.5], [123.1, 147.4],
      [128.3, 143.3], [132.5, 138.3], [135.7, 132.6], [137.7, 126.4]]
