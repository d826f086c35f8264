name: Poisoner
description: Lets the venom do the work, and outlasts the enemy.
weapon: poisoned-blade
hp: 31
