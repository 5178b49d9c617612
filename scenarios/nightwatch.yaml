version: 1
game: maze
name: nightwatch
description: The first level. One watchman walks one corridor, and you must learn his timing.
next: gatehouse
options:
  lives: 3

capacity: 1
leadership: 0
exit: postern
ending: Some guards leave no gap, and must be shut out.

rooms:
  - name: cell
    at: [1, 0]
    description: The watchman's beat never changes. Type "wait" and count the turns between his footsteps.
  - name: guardroom
    at: [0, 1]
    description: A stove and a chair. He will be back.
  - name: west corridor
    at: [1, 1]
    description: He walks from end to end, and rests a turn at each. The safest place is just behind him.
  - name: long corridor
    at: [2, 1]
    description: He never looks into the side rooms.
  - name: east corridor
    at: [3, 1]
    description: The corridor ends at the tower, where he turns.
  - name: tower
    at: [4, 1]
    description: A dead end, with a clock for him to wind.
  - name: scullery
    at: [1, 2]
    description: The postern is locked. Its key hangs in the tool store, off the east corridor.
  - name: linen room
    at: [2, 2]
    description: A good place to let him go by.
  - name: tool store
    at: [3, 0]
    description: Listen again before you start back.

doors:
  - { from: cell, to: west corridor }
  - { from: guardroom, to: west corridor }
  - { from: west corridor, to: long corridor }
  - { from: long corridor, to: east corridor }
  - { from: east corridor, to: tower }
  - { from: west corridor, to: scullery }
  - { from: long corridor, to: linen room }
  - { from: east corridor, to: tool store }
  - { name: postern, from: scullery, to: outside, locked: true }

keys:
  - { name: black key, room: tool store, opens: postern }

creatures:
  - { name: Ash, kind: player, room: cell, behaviour: tactician }
  - { name: watchman, kind: guard, room: guardroom, route: [tower, tower, guardroom, guardroom] }
