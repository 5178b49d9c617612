version: 1
game: maze
name: turnabout
description: The ninth level. Draw the warden out of his hall, and lock both its doors behind him, with one hand.
next: breakout
options:
  lives: 3
  sight: 2
  patience: 0

capacity: 1
leadership: 0
exit: water gate
ending: One wall is left, and you will need your friends for it.

rooms:
  - name: cell
    at: [1, 3]
    description: >-
      The way out is through the warden's hall, and he chases you from two rooms off. Take this key, and lock him out.
  - name: yard
    at: [1, 2]
    description: >-
      A ring of six rooms, with the hall opposite. Draw him out by the pump house, on the west side, so that you can
      run round and go in by the east door.
  - name: pump house
    at: [0, 2]
    description: He has seen you. Run back through the yard, and on round the ring.
  - name: west porch
    at: [0, 1]
    description: This is the way that he comes out, and the way that he will come back.
  - name: forge
    at: [2, 2]
    description: He can see this far, too. Keep away from him, round the ring.
  - name: east porch
    at: [2, 1]
    description: Get inside, and lock this door at once.
  - name: hall
    at: [1, 1]
    description: Lock the east door in his face. He will go round, so change keys and lock the west door too.
  - name: crypt stair
    at: [1, 0]
    description: A long way down. Are both doors locked?
  - name: crypt
    at: [0, 0]
    description: A key lies on the founder's tomb.
  - name: boathouse
    at: [2, 0]
    description: Black water, and a boat beyond the bars.

doors:
  - { from: cell, to: yard }
  - { from: yard, to: pump house }
  - { from: pump house, to: west porch }
  - { name: west door, from: west porch, to: hall }
  - { from: yard, to: forge }
  - { from: forge, to: east porch }
  - { name: east door, from: east porch, to: hall }
  - { from: hall, to: crypt stair }
  - { from: crypt stair, to: crypt }
  - { from: crypt stair, to: boathouse }
  - { name: water gate, from: boathouse, to: outside, locked: true }

keys:
  - { name: east key, room: cell, opens: east door }
  - { name: west key, room: hall, opens: west door }
  - { name: green key, room: crypt, opens: water gate }

creatures:
  - { name: Ash, kind: player, room: cell, behaviour: tactician }
  - { name: warden, kind: guard, room: hall, behaviour: hunter, route: [hall] }
