name: Knight
description: A longsword and armour. Dropping the helm gives a die back.
weapon: longsword
hp: 32
armour: 2
helm: true
