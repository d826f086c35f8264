version: 1
name: Salvage Crew
kit: [Gun]
skills:
  Close Combat:
    0: {text: You go down., then: injured}
    1: A stand-off.
    2: You win.
  Ranged Combat:
    needs: Gun
    0: {text: It jams., then: damage Gun}
    1: They duck.
    2: A hit.
  Movement:
    0: You are pinned.
    1:
      text: You get there, just.
      either: [lose Gun, injured]
    2: You get there.
  Welding:
    about: Join what the void has parted.
    needs: Torch
    0: {text: The tip melts., then: scrap Torch}
    1: It holds for now.
    2: {text: A perfect seam., then: fix}
  Haggling: {0: They walk away., 1: A poor price., 2: A fair price.}
  Piloting: {0: You scrape the hull., 1: A rough ride., 2: A smooth one.}
tactics:
  Hot Patch:
    skill: Welding
    0: It blows out.
    1: It leaks.
    2: {text: Airtight., then: reroll}
objectives:
  Mind the Cargo: {0: It is ruined., 1: It is dented., 2: It is safe.}
injured:
  0: {text: It gets worse., then: injured}
  1: It hurts.
  2: {text: It heals., then: recover}
plans:
  Jump the Claim:
    synopsis: A rival crew wants the wreck.
    stages: [Forge the papers, Cut the tow line]
complications: [The air runs low.]
