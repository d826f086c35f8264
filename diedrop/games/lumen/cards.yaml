# Cards for Lumen De Tenebris. They were written for diedrop, and are not the game's own.
# To play with yours, change a copy. Each card has a result for 0, 1 and 2: plain text, or
# `text` with `then` (effects that all happen) and `either` (effects of which the player picks one).
# Effects: injured, recover, treat, reroll, rally, damage ITEM, scrap ITEM, lose ITEM, fix, replace,
# delay, hasten, expose.
version: 1
name: The Far Beacons
about: >-
  Past the last relay, a call for help is a month old when it is heard. The Corps goes anyway.
kit: [Gun, Armour, Radio]
names: [Sergeant Okoye, Corporal Lindqvist, Doc Ferreira, Private Tam, Lieutenant Rao, Gunner Novak]

skills:
  Close Combat:
    about: Fight whatever is near enough to touch.
    0:
      text: They are faster than you and you go down hard.
      then: injured
    1:
      text: You win the struggle but it costs you.
      either: [damage Armour, injured]
    2: It is over before they can cry out.
  Ranged Combat:
    about: Shoot, or make them think that you will.
    needs: Gun
    0: You hit the scenery and nothing else.
    1: They dive for cover and stay there for now.
    2: Your target drops.
  Movement:
    about: Get from here to there in one piece.
    0:
      text: You are caught in the open and get nowhere.
      then: injured
    1:
      text: You make it by a hair.
      either: [lose Gun, injured]
    2: You arrive unhurt and ready.
  Leadership:
    about: Get frightened people to do the right thing.
    0: They panic and do the one thing that you warned against.
    1: Most of them listen. Someone does not.
    2: They move as if they had drilled for it.
  Engineering:
    about: Mend it, rig it or make it run.
    needs: Toolkit
    0:
      text: A live cable whips round, and finds your radio.
      then: damage Radio
    1:
      text: It works, if you rob your radio for parts.
      then: [fix, damage Radio]
    2:
      text: It runs as sweetly as the day it was built.
      then: fix
  Medicine:
    about: Keep somebody alive.
    needs: Medkit
    0:
      text: You spill half the kit in the dirt.
      then: damage Medkit
    1:
      text: You stop the bleeding with the last of your supplies.
      then: [treat, scrap Medkit]
    2:
      text: Your hands are steady and the patch holds.
      then: treat
  Drive:
    about: Handle anything with wheels or tracks.
    needs: Rover
    0:
      text: You leave the road and meet something solid.
      either: [scrap Rover, injured]
    1:
      text: You get there trailing smoke.
      then: damage Rover
    2: You get there first, with everyone still aboard.
  Pilot:
    about: Fly in air, in vacuum or in what is left of either.
    needs: Dropship
    0:
      text: It is a landing only in that you stop.
      then: [damage Dropship, injured]
    1: You come down safely, a long walk from where you meant to.
    2: You put her exactly where she is needed.
  Stealth:
    about: Be somewhere without anyone knowing.
    0: A light swings on to you, and the alarm goes up.
    1: You get past, but leave a trace that will be found.
    2: Nobody knows that you were ever there.
  Systems:
    about: Talk your way into a computer.
    needs: Slate
    0:
      text: The system bites back.
      then: damage Slate
    1: You are in, and somebody has noticed.
    2: Doors, cameras and records all answer to you.
  Demolitions:
    about: Remove one thing and leave the rest standing.
    needs: Charges
    0:
      text: The fuse is shorter than it looked.
      then: injured
    1:
      text: It comes down but takes every charge you have.
      then: scrap Charges
    2: One dull thump, and a neat hole.
  Recon:
    about: Learn what is out there before it learns of you.
    0: You see what they want you to see.
    1: Ask the GM one question about what lies ahead.
    2:
      text: Ask the GM two questions and act on the answers.
      then: reroll
  Negotiation:
    about: Find words that work better than bullets.
    0: You say the one thing that they cannot forgive.
    1: They will agree, for a price that you will not like.
    2: They see it your way, and think it was their idea.
  Scrounging:
    about: Find what the quartermaster forgot.
    0: You find only the owner.
    1:
      text: Somebody will trade for it.
      then: [replace, lose Radio]
    2:
      text: It was just lying there.
      then: replace

tactics:
  Sniper:
    skill: Ranged Combat
    about: One shot at the one who matters.
    0: The muzzle flash tells them where you are.
    1: Their leader is hit and dragged into cover.
    2:
      text: Their leader falls and nobody knows who gives the orders.
      then: delay
  Covering Fire:
    skill: Ranged Combat
    about: Keep their heads down while a friend moves.
    0:
      text: The barrel overheats and seizes.
      then: damage Gun
    1: You buy a few seconds with most of a magazine.
    2:
      text: Nothing out there dares to look up.
      then: rally
  Maneuver:
    skill: Movement
    about: Be where they least want you.
    0: You end up alone and out of position.
    1:
      text: You find good cover with a way out.
      then: reroll
    2:
      text: You come out behind them with the whole field in view.
      then: reroll
  Takedown:
    skill: Close Combat
    about: Bring one in alive.
    0: They twist free and run to warn the rest.
    1: You have a prisoner, who is not talking yet.
    2:
      text: You have a prisoner who tells you where they are weak.
      then: expose
  Overhaul:
    skill: Engineering
    about: Make it better than the makers did.
    0:
      text: You strip your radio for a part that does not fit.
      then: damage Radio
    1:
      text: While you are in there you mend something else.
      then: fix
    2:
      text: You build a new one out of the wreckage.
      either: [replace, fix]
      then: reroll
  Inspire:
    skill: Leadership
    about: Remind them what the motto means.
    0: It sounded better in your head.
    1: They hold, for as long as they can see you.
    2:
      text: They would follow you into a star.
      then: rally
  Field Surgery:
    skill: Medicine
    about: Do here what ought to be done in a hospital.
    0:
      text: You run out of everything at once.
      then: scrap Medkit
    1: They can be moved now, if it is done gently.
    2:
      text: They will not even have a good scar.
      then: treat
  Ram:
    skill: Drive
    about: Use the vehicle as an argument.
    0:
      text: The barricade wins.
      then: damage Rover
    1:
      text: You break through with a crunch.
      either: [damage Rover, injured]
    2: You go through it as if it were paper.
  Hot Extraction:
    skill: Pilot
    about: Lift people out from under fire.
    0: You have to pull away with the ramp empty.
    1: You get all of them but one.
    2: Everyone is aboard before the dust settles.
  Ambush:
    skill: Stealth
    about: Choose where the fight happens.
    0: They take another road, and you have lost time.
    1: You catch the stragglers, but not the main body.
    2:
      text: They walk right into it.
      then: expose
  Spoof:
    skill: Systems
    about: Give the enemy orders in their own voice.
    0:
      text: They trace the signal and burn your link.
      then: damage Radio
    1: They waste precious minutes asking for confirmation.
    2:
      text: They march off briskly in the wrong direction.
      then: delay
  Breach:
    skill: Demolitions
    about: Make a door, and be first through it.
    0:
      text: The ceiling comes too.
      either: [damage Armour, injured]
    1: You are in, and so is a great deal of smoke.
    2:
      text: They are still blinking when you have the room.
      then: reroll

objectives:
  Count Your Ammo:
    about: The resupply did not come.
    0:
      text: Click. That was the last of it.
      then: scrap Gun
    1: You are down to one magazine.
    2: You have rounds to spare.
  Protect the Bystanders:
    about: There are people in the way who did not ask to be.
    0: Someone is killed, and you will learn their name.
    1: Someone is hurt and will have to be carried.
    2: Every one of them gets clear.
  Run Silent:
    about: They must not know that the Corps is here.
    0:
      text: Every alarm in the place goes off.
      then: hasten
    1: A sentry frowns and comes to look.
    2: Not a sound.
  Beat the Clock:
    about: It has to be done before the counter runs out.
    0:
      text: You are too late.
      then: hasten
    1:
      text: You can make it if you stop being careful.
      either: [damage Armour, hasten]
    2: You finish with seconds in hand.
  Keep Your Seal:
    about: There is nothing out here that you can breathe.
    0:
      text: Your suit tears and the cold gets in.
      then: [damage Armour, injured]
    1:
      text: Something hisses near your collar.
      either: [damage Armour, injured]
    2: All lights are green.
  Bring It Back Whole:
    about: Command wants it, or them, without a scratch.
    0: What is left would fit in an envelope.
    1: It is harmed, and there will be questions.
    2: It is safe, and in your hands.
  Stay in Contact:
    about: The squad is spread thin and the air is full of static.
    0:
      text: Your radio dies and you are on your own.
      then: damage Radio
    1: One word in three gets through.
    2:
      text: You call out a danger just in time.
      then: rally

injured:
  about: You play this on every action until you are rid of it.
  0:
    text: The wound opens.
    then: injured
  1: It hurts, and you keep going.
  2:
    text: It looked worse than it was.
    then: recover

plans:
  Drop the Sky:
    synopsis: Mutineers on the orbital lift mean to cut the cable and let it fall across the colony.
    stages: [Seize the anchor station, Override the brakes, Cut the cable]
  Wake the Hive:
    synopsis: Something under the ice mine has been counting the shifts, and is nearly ready.
    stages: [Take the lower galleries, Smother the reactor, Flood the air ducts, Swarm the town]
  Steal the Harvest:
    synopsis: Raiders want the seed vault. Without it, nine thousand settlers will not see spring.
    stages: [Blind the watch satellites, Crack the vault, Reach orbit]
  Crown the Prophet:
    synopsis: A preacher with a private army intends to be the only voice left on the air.
    stages: [Turn the militia, Take the transmitter, Put the governor on trial]

complications:
  - A second enemy squad arrives by the way that you meant to leave.
  - A school party is sheltering in the next room.
  - The lights fail, and then the gravity.
  - A dust storm closes the sky.
  - Command changes the orders and will not say why.
  - Your guide has vanished, along with the map.
