version: 1
game: maze
name: keyroom
description: The third level. There are five keys and you have two hands, so plan what to carry.
next: shadows
options:
  lives: 3

capacity: 2
leadership: 0
exit: garden gate
ending: Alone, you can only hide. Next you will have company, and so will your company.

rooms:
  - name: cell
    at: [0, 1]
    description: You can carry two keys. One whose door is open is only dead weight.
  - name: key room
    at: [1, 1]
    description: >-
      A plan hangs here. Past the gallery, the blue door hides the gate's key, the green door the gate, and the red
      door the guards' mess.
  - name: pantry
    at: [1, 0]
    description: So this is where the green key went.
  - name: passage
    at: [2, 1]
    description: The steward crosses the gallery every fourth turn. Go as soon as his footsteps have come and gone.
  - name: gallery
    at: [3, 1]
    description: Do not stop to look at the pictures. The lobby is to the east.
  - name: study
    at: [3, 0]
    description: The steward's accounts.
  - name: dining room
    at: [3, 2]
    description: The steward's spoons.
  - name: lobby
    at: [4, 1]
    description: Three doors, in three colours. The steward never comes here.
  - name: chapel
    at: [4, 0]
    description: Something glints in the collection plate.
  - name: mess
    at: [4, 2]
    description: The plan was right.
  - name: garden
    at: [5, 1]
    description: It smells of rain.

doors:
  - { from: cell, to: key room }
  - { name: white door, from: key room, to: pantry, locked: true }
  - { from: key room, to: passage }
  - { from: passage, to: gallery }
  - { from: gallery, to: study }
  - { from: gallery, to: dining room }
  - { from: gallery, to: lobby }
  - { name: blue door, from: lobby, to: chapel, locked: true }
  - { name: red door, from: lobby, to: mess, locked: true }
  - { name: green door, from: lobby, to: garden, locked: true }
  - { name: garden gate, from: garden, to: outside, locked: true }

keys:
  - { name: red key, room: key room, opens: red door }
  - { name: white key, room: key room, opens: white door }
  - { name: blue key, room: key room, opens: blue door }
  - { name: green key, room: pantry, opens: green door }
  - { name: gold key, room: chapel, opens: garden gate }

creatures:
  - { name: Ash, kind: player, room: cell, behaviour: tactician }
  - { name: steward, kind: guard, room: study, route: [dining room, dining room, dining room, study, study, study] }
  - { name: corporal, kind: guard, room: mess }
