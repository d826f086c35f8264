# Play-sheets for Shooting the Dice. They were written for diedrop, and are not the game's own.
# To play with yours, change a copy: each suit needs a theme, types, stories and twists.
version: 1
name: Low Water
about: >-
  A port city at the end of a dry summer. The river has dropped nine feet, and everything that was ever
  thrown in it is coming back into view.

club:
  theme: Power
  about: Somebody decides who eats in this town. You mean it to be you.
  names: [Dolores Quill, Augie Marchetti, Orrin Pike, Big Hanna Voss]
  types:
    - a ward boss with a shrinking ward
    - a union chief who has stopped counting the votes
    - a police captain with two paymasters
    - an enforcer who has started having ideas
    - the widow who really ran the gang
  descriptions:
    - Never raises a voice, and has never needed to.
    - Remembers your children's birthdays, and wants you to know it.
    - A dockhand's knuckles in a senator's gloves.
  stories:
    - holding the waterfront until election night
    - finding out which of my people is talking
    - getting out from under the one who made me
    - settling a war before it reaches my family
  minor characters:
    - a desk sergeant who loses paperwork to order
    - a councillor's smiling secretary
    - two large brothers who share one opinion
    - a doorman who knows who went upstairs
  twists:
    - Someone here takes their orders from someone else.
    - The police arrive, or are told to stay away.
    - A favour is called in, and cannot be refused.
    - This place has just changed hands.
    - The one at the top is weaker than anyone knew.

diamond:
  theme: Money
  about: Everything has a price. It is the interest that kills you.
  names: [Lucian Ferro, Mrs Adair, Goldie Okafor, Teddy Van Alst]
  types:
    - a banker with a hole in the vault
    - a nightclub owner who lives on credit
    - a fence with excellent taste
    - a gambler on the last night of a streak
    - a bookkeeper who keeps a second set
  descriptions:
    - Tips like royalty and checks the bill twice.
    - The pearls are paste, but the smile cost a fortune.
    - Can price a room, and everyone in it, from the doorway.
  stories:
    - putting the money back before Monday's audit
    - closing the one deal that lets me leave
    - learning who has been buying up my debts
    - selling something that was never mine
  minor characters:
    - a pawnbroker who never forgets a ring
    - an insurance assessor with a cold
    - a croupier saving for a farm
    - a landlady who takes the rent in gossip
  twists:
    - Someone has been paid, and has stayed bought.
    - A debt falls due tonight.
    - The precious thing is a fake, or the fake is real.
    - There is a will, and it names the wrong person.
    - The money was never where everyone thought.

heart:
  theme: Desire
  about: You know what it will cost. You knew last time, too.
  names: [Vivian Marsh, Johnny Sorrel, Inez Calloway, Tom Reilly]
  types:
    - a torch singer with one good song left
    - a runaway from the family on the hill
    - a priest who hears too much
    - a boxer who promised to quit
    - a spouse with a packed suitcase under the bed
  descriptions:
    - Looks at you as if you were the last train out.
    - Wears yesterday's evening clothes with tomorrow's hopes.
    - Forgives everybody, and keeps a list.
  stories:
    - finding the one who never came to the station
    - getting my sister out of the life
    - making them love me, or making them sorry
    - keeping two promises that cannot both be kept
  minor characters:
    - an old flame, doing annoyingly well
    - a mother who leaves the porch light on
    - a bartender who has heard it all, and still asks
    - an admirer who sends lilies
  twists:
    - These two were lovers once, and one still is.
    - A stranger turns out to be family.
    - It was done out of jealousy.
    - Someone who was gone for good walks in.
    - At the worst possible moment, someone shows mercy.

spade:
  theme: Secrets
  about: Nothing stays buried. You should know, as you do the digging.
  names: [Sam Lazar, Nell Harrow, Doc Imai, Walter Crake]
  types:
    - a private eye whose licence has lapsed
    - a crime reporter moved to the obituaries
    - a coroner who signed one certificate too many
    - a blackmailer with a code of conduct
    - a witness living under a dead friend's name
  descriptions:
    - Sleeps in the office, when sleep comes at all.
    - Asks one more question, always with a hand on the door.
    - So easy to overlook that people confess by accident.
  stories:
    - naming the body that the river gave back
    - clearing the man I helped to convict
    - burning the file that has my name in it
    - learning what my partner died for
  minor characters:
    - a switchboard operator who stays on the line
    - a night clerk with a very short memory
    - a photographer who keeps the negatives
    - a child who saw it from the fire escape
  twists:
    - There was a witness.
    - Someone is not who they say they are.
    - The evidence was planted, or has just gone missing.
    - That death was no accident, or was no death.
    - It is all written down somewhere.
