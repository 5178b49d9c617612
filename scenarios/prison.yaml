version: 1
game: maze
name: prison
description: Break out of Blackmoor at night, past patrols and hunters, with whoever will follow you.
options:
  guards: patrol

capacity: 2
leadership: 3
exit: main gate

rooms:
  - { name: cell, at: [0, 0], description: "A bunk, a bucket, and four years of scratches on the wall." }
  - { name: cell block, at: [1, 0], description: "Three tiers of iron walkways. Every step rings." }
  - { name: showers, at: [2, 0], description: "One tap drips, as it always has." }
  - { name: laundry, at: [3, 0], description: "Grey sheets hang in rows, still warm." }
  - { name: cellar, at: [4, 0], description: "The boilers knock loudly enough to hide a whisper." }
  - { name: dungeon, at: [0, 1], description: "No window, and barely room to turn round." }
  - { name: stairwell, at: [1, 1], description: "Nets are strung between the flights." }
  - { name: canteen, at: [2, 1], description: "Long tables, bolted to the floor." }
  - { name: kitchen, at: [3, 1], description: "Each knife hangs inside its painted outline, behind bars." }
  - { name: pantry, at: [4, 1], description: "Sacks of potatoes, and something that scurries." }
  - { name: library, at: [0, 2], description: "The atlas has had its pages torn out." }
  - { name: chapel, at: [1, 2], description: "Moonlight falls through the only coloured glass in Blackmoor." }
  - { name: yard, at: [2, 2], description: "Open sky at last, and nowhere to hide." }
  - { name: workshop, at: [3, 2], description: "Half-sewn mailbags lie where the bell left them." }
  - { name: sickbay, at: [4, 2], description: "Six white beds and a smell of carbolic." }
  - { name: office, at: [0, 3], description: "The governor's tea is still warm." }
  - { name: barracks, at: [1, 3], description: "A hand of cards lies face down on the table." }
  - { name: court, at: [2, 3], description: "Cobbles, a flagpole, and the last wall." }
  - { name: kennels, at: [3, 3], description: "The dogs know you from the kitchen, and only yawn." }
  - { name: lodge, at: [4, 3], description: "Through the wicket you can see the moor road." }

doors:
  - { name: cell door, from: cell, to: cell block, locked: true }
  - { from: cell block, to: showers }
  - { from: cell block, to: stairwell }
  - { from: showers, to: laundry }
  - { from: laundry, to: cellar }
  - { name: steel door, from: stairwell, to: dungeon, locked: true }
  - { from: stairwell, to: canteen }
  - { from: stairwell, to: chapel }
  - { from: canteen, to: kitchen }
  - { name: hatch, from: laundry, to: kitchen }
  - { from: kitchen, to: pantry }
  - { name: coal chute, from: cellar, to: pantry }
  - { from: chapel, to: library }
  - { name: yard gate, from: canteen, to: yard, locked: true }
  - { from: yard, to: workshop }
  - { from: workshop, to: sickbay }
  - { from: yard, to: court }
  - { from: court, to: barracks }
  - { from: barracks, to: office }
  - { from: court, to: kennels }
  - { from: workshop, to: kennels }
  - { from: kennels, to: lodge }
  - { name: main gate, from: lodge, to: outside, locked: true }
  - { name: oak door, from: library, to: office, locked: true }

keys:
  - { name: bent spoon, room: cell, opens: cell door }
  - { name: iron key, room: cellar, opens: steel door }
  - { name: brass key, room: library, opens: yard gate }
  - { name: silver key, room: sickbay, opens: oak door }
  - { name: great key, room: office, opens: main gate }

creatures:
  - { name: Ash, kind: player, room: cell }
  - { name: Mara, kind: escapee, room: laundry }
  - { name: Old Tom, kind: escapee, room: dungeon }
  - { name: Finch, kind: escapee, room: sickbay, behaviour: runner }
  - { name: Jonas, kind: escapee, room: chapel, behaviour: wanderer }
  - { name: Officer Pike, kind: guard, room: canteen, target: Old Tom }
  - { name: Officer Dunn, kind: guard, room: pantry, target: Mara }
  - { name: Sergeant Holt, kind: guard, room: barracks, target: Ash, behaviour: hunter }
  - { name: warden, kind: guard, room: office, target: Ash, behaviour: hunter }
  - { name: porter, kind: guard, room: lodge, target: Finch, behaviour: sentry }
