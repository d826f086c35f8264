name: Soldier
description: The plain starter. A longsword and ten ordinary dice.
weapon: longsword
