name: Mage
description: Pours dice into one costly spell, and is sometimes burnt by it.
weapon: wand
hp: 32
