name: Zealot
description: Hits harder than anyone, and bleeds for it.
weapon: flail
hp: 32
