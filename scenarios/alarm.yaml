version: 1
game: maze
name: alarm
description: The eighth level. The guards at the gate will answer any alarm, so raise one, and be somewhere else.
next: turnabout
options:
  lives: 3
  sight: 1
  patience: 0
  earshot: 5

capacity: 2
leadership: 0
exit: moor gate
ending: You know all their tricks now. The last two levels ask for several at once.

rooms:
  - name: cell
    at: [0, 2]
    description: >-
      Two guards hold the lodge. If the lookout in the tower shouts, they will run to him by the shortest way.
  - name: garden
    at: [1, 2]
    description: >-
      Unlock the tower door, so that the lookout sees you, and lock it again at once. The others must then go round by
      the ramparts, while you hurry east.
  - name: shed
    at: [1, 3]
    description: The gardener has a key to everything but the gate.
  - name: orchard
    at: [2, 2]
    description: The yard is in sight of the lodge. Go on only if you have just raised the alarm.
  - name: yard
    at: [3, 2]
    description: They will soon be back.
  - name: lodge
    at: [3, 1]
    description: Two mugs of tea, still steaming. Be quick.
  - name: east turret
    at: [4, 0]
    description: This is the way that they come back.
  - name: east rampart
    at: [3, 0]
    description: There is nowhere to hide up here.
  - name: west rampart
    at: [2, 0]
    description: There is nowhere to hide up here.
  - name: west turret
    at: [1, 0]
    description: A ladder leads down into the tower.
  - name: tower
    at: [1, 1]
    description: A stool, a lantern and a whistle.

doors:
  - { from: cell, to: garden }
  - { from: garden, to: shed }
  - { name: tower door, from: garden, to: tower, locked: true }
  - { from: garden, to: orchard }
  - { from: orchard, to: yard }
  - { from: yard, to: lodge }
  - { from: lodge, to: east turret }
  - { from: east turret, to: east rampart }
  - { from: east rampart, to: west rampart }
  - { from: west rampart, to: west turret }
  - { from: west turret, to: tower }
  - { name: moor gate, from: lodge, to: outside, locked: true }

keys:
  - { name: tower key, room: shed, opens: tower door }
  - { name: great key, room: lodge, opens: moor gate }

creatures:
  - { name: Ash, kind: player, room: cell }
  - { name: lookout, kind: guard, room: tower, behaviour: squad, route: [tower] }
  - { name: Officer Pike, kind: guard, room: lodge, behaviour: squad, route: [lodge] }
  - { name: Officer Dunn, kind: guard, room: lodge, behaviour: squad, route: [lodge] }
