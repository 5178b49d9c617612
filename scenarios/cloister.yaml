version: 1
game: maze
name: cloister
description: The sixth level. A hunter sits on the key. Make him chase you, and count your lead.
next: decoy
# A hunter with no patience, whose route is its home, leaves nothing to chance.
options:
  lives: 3
  sight: 3
  patience: 0

capacity: 1
leadership: 0
exit: north gate
ending: That hunter was after you. The next one is after somebody else.

rooms:
  - name: cell
    at: [0, 1]
    description: >-
      The beadle sees three rooms off, and runs as fast as you. Each turn in which you do not run costs a room of your
      lead.
  - name: west walk
    at: [1, 1]
    description: >-
      The cloister is a ring, and he sits opposite, on the key. Show yourself at a corner, then run round the other
      way. You can spare two turns: one for the key, and one for the gate.
  - name: ivy corner
    at: [1, 0]
    description: >-
      He can see this corner from his chair. If he has only now seen you, turn back. If he is behind you, run on.
  - name: north walk
    at: [2, 0]
    description: The gate. If you have no key yet, run on.
  - name: sunny corner
    at: [3, 0]
    description: Do not stop, and do not turn back.
  - name: east walk
    at: [3, 1]
    description: His chair is still warm. Snatch the key, and run on the same way.
  - name: dark corner
    at: [3, 2]
    description: Do not stop, and do not turn back.
  - name: south walk
    at: [2, 2]
    description: Boots ring on the stones behind you.
  - name: yew corner
    at: [1, 2]
    description: >-
      He can see this corner from his chair. If he has only now seen you, turn back. If he is behind you, run on.

doors:
  - { from: cell, to: west walk }
  - { from: west walk, to: ivy corner }
  - { from: ivy corner, to: north walk }
  - { from: north walk, to: sunny corner }
  - { from: sunny corner, to: east walk }
  - { from: east walk, to: dark corner }
  - { from: dark corner, to: south walk }
  - { from: south walk, to: yew corner }
  - { from: yew corner, to: west walk }
  - { name: north gate, from: north walk, to: outside, locked: true }

keys:
  - { name: beadle's key, room: east walk, opens: north gate }

creatures:
  - { name: Ash, kind: player, room: cell, behaviour: tactician }
  - { name: beadle, kind: guard, room: east walk, behaviour: hunter, route: [east walk] }
