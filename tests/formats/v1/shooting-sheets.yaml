version: 1
name: Night Ferry
about: Four passengers, and one of them will not get off.
club:
  theme: Power
  types: [the captain, a customs officer]
  stories: [keeping order until we dock]
  twists:
    - The crew answers to someone else.
  minor characters: [a purser, a stoker]
diamond:
  theme: Money
  types: [a jeweller]
  stories: [getting the stones ashore]
  twists: [The stones are glass.]
heart:
  theme: Loyalty
  names: [Zofia, Émile]
  types: [a valet]
  stories: [covering for my employer]
  twists: [An old promise is kept.]
spade:
  theme: Fear
  types: [a stowaway]
  stories: [not being found]
  twists: [Someone was watching.]
