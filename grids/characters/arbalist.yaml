name: Arbalist
description: One bolt that goes through armour, and then a round to reload.
weapon: crossbow
hp: 31
