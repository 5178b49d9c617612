version: 1
game: maze
name: breakout
description: The tenth and last level. It takes a decoy, an alarm, the right friend and a locked door.
options:
  lives: 3
  sight: 1
  patience: 0
  earshot: 5

capacity: 1
leadership: 1
exit: last gate
ending: That was the last level, and you are out for good. For guards who keep no timetable, there is always the prison.

rooms:
  - name: cell
    at: [0, 2]
    description: Three guards hold the lodge. Two will answer an alarm, but the lookout shouts only when he sees Silas.
  - name: cellar
    at: [0, 3]
    description: Silas has agreed to be seen, so long as there is a door to shut afterwards.
  - name: garden
    at: [1, 2]
    description: >-
      With Silas here, unlock the tower door, and lock it again at once. You then have ten turns. Leave Silas, and
      take Mara from the orchard.
  - name: orchard
    at: [2, 2]
    description: >-
      The yard is in sight of the lodge, so go on only after the alarm. The porter guards Silas, and would shadow him.
  - name: yard
    at: [3, 2]
    description: The porter has stayed behind. Two can pass him.
  - name: lodge
    at: [3, 1]
    description: The others will come back by the iron door. Change keys, and lock it. The gate's key is in the armoury.
  - name: armoury
    at: [2, 1]
    description: Racks of rusty pikes, and one bright key.
  - name: archway
    at: [4, 1]
    description: One more guard, and then the moor.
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
    description: Silas's portrait is pinned to the wall.

doors:
  - { from: cell, to: cellar }
  - { from: cell, to: garden }
  - { name: tower door, from: garden, to: tower, locked: true }
  - { from: garden, to: orchard }
  - { from: orchard, to: yard }
  - { from: yard, to: lodge }
  - { from: lodge, to: armoury }
  - { from: lodge, to: archway }
  - { name: iron door, from: lodge, to: east turret }
  - { from: east turret, to: east rampart }
  - { from: east rampart, to: west rampart }
  - { from: west rampart, to: west turret }
  - { from: west turret, to: tower }
  - { name: last gate, from: archway, to: outside, locked: true }

keys:
  - { name: tower key, room: cellar, opens: tower door }
  - { name: iron key, room: lodge, opens: iron door }
  - { name: bright key, room: armoury, opens: last gate }

creatures:
  - { name: Ash, kind: player, room: cell }
  - { name: Silas, kind: escapee, room: cellar }
  - { name: Mara, kind: escapee, room: orchard }
  - { name: lookout, kind: guard, room: tower, target: Silas, behaviour: squad, route: [tower] }
  - { name: Officer Dunn, kind: guard, room: lodge, behaviour: squad, route: [lodge] }
  - { name: Sergeant Holt, kind: guard, room: lodge, behaviour: squad, route: [lodge] }
  - { name: porter, kind: guard, room: lodge, target: Silas }
  - { name: gatekeeper, kind: guard, room: archway, target: Silas }
