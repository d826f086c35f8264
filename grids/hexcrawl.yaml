# A hex map to stock. Each d6 is something to meet, and each d4 a place that stays.
name: Hexcrawl
description: Stock a wild country. A d6 is something to meet in that hex, and a d4 a place that stays.
kind: table
handful: 3d4 + 7d6
tiles: hex
gutter: 0
image: hexcrawl.png  # trees and hills for this layout; remove it if you repaint the hexes
techniques:
  F:
    name: Forest
    colour: "#a8cc98"
    text:
      d4: [A lodge roofed with antlers, An oak with a door in it, A hamlet of charcoal burners, A chapel split by roots]
      d6:
        1-2: "[[2d4]] wolves, keeping pace with you"
        3: A forester marking trees that someone keeps moving
        4: "[[1d4 + 1]] outlaws, quarrelling over a harp"
        5: A white boar with a spear in its side
        6: Bees, and honey that brings true dreams
  H:
    name: Hills
    colour: "#e0cf9a"
    text:
      d4: [A barrow with fresh spade marks, A beacon that must not go out, A tin mine on strike, Nine stones and a tenth hole]
      d6:
        1-2: "A drover with [[3d6 x 10]] sheep and no dog"
        3-4: Mist, and a bell ringing under the turf
        5: A giant, asleep across the track
        6: A tax collector who has lost her escort
  P:
    name: Peaks
    colour: "#cfd0da"
    text:
      d4: [A monastery reached by basket, A toll bridge of chains, A sealed door with warm hinges, A tarn that never freezes]
      d6:
        1-3: "Snow shuts the pass for [[1d4 + 1]] days"
        4: A goatherd who knows a lower way
        5: Two griffins teaching a third to fly
        6: A frozen courier with a letter for one of you
  M:
    name: Marsh
    colour: "#a9cfc0"
    text:
      d4: [A village on stilts, A tower sunk to its top window, A causeway that moves at night, An island of cairns]
      d6:
        1-2: "Leeches and false paths cost you [[2d4]] hours"
        3-4: An eel catcher who will guide you, for salt
        5: Lights that answer when you signal
        6: A barge, miles from any channel
  G:
    name: Grass
    colour: "#dfe8ae"
    text:
      d4: [A walled inn at a crossroads, A market town, A windmill with no miller, An old battlefield where nothing grazes]
      d6:
        1-2: "[[2d6]] pilgrims, all going different ways"
        3: Wild horses, one of them saddled
        4: A grass fire on the wind
        5-6: A pedlar with news from the nearest town
  S:
    name: Sea
    colour: "#b4d3ee"
    text:
      d4: [A lighthouse kept by children, A wreck that shows at low tide, A smugglers' cave, A drowned belfry]
      d6:
        1-3: Fishers who will trade a passage for a day's work
        4-5: "A black sail, and [[3d6]] raiders under it"
        6: Something very large, turning over
  R:
    name: Ruins
    colour: "#e6b9a6"
    roll: 2d6
    text:
      2: The last heir, still holding court
      3-5: "[[2d6]] diggers who want no witnesses"
      6-8: Fallen halls, and a stair that goes down
      9-11: "A hoard of [[4d6 x 25]] silver, and its keeper"
      12: A gate that opens on another hex
layout: |
  P P P P H F F
   P P H H F F F
  P H H F F R F
   H H G F F F H
  F G G G F H H
   F F G G G H P
  F R F G G H P
   F G G M G G H
  G G M M G R G
   S G M M G G S
  S S S M S S S
   S S S S S H S
