version: 1
game: maze
name: decoy
description: The seventh level. Two guards hold the gate, and you can lead only one friend. But one of them hunts Silas.
next: alarm
options:
  lives: 3
  sight: 2
  patience: 0

capacity: 1
leadership: 1
exit: sally port
ending: Silas will forgive you. That hunter worked alone, but the next ones call to each other.

rooms:
  - name: cell
    at: [0, 1]
    description: >-
      The porter and the tracker hold the lodge. The tracker will leave it for Silas, whom he can see two rooms off.
  - name: wing
    at: [1, 1]
    description: Silas is locked in the solitary. Its key is in the office, with one clerk.
  - name: office
    at: [1, 0]
    description: The clerk counts two of you, and goes on writing.
  - name: solitary
    at: [1, 2]
    description: Silas will be your decoy. Left alone with the tracker he would be arrested, so he needs company.
  - name: hall
    at: [2, 1]
    description: The lodge is just past the yard. Jonas is in the chapel, where nobody is ever disturbed.
  - name: chapel
    at: [2, 0]
    description: Leave Silas here with Jonas, once the tracker is shadowing him. Then take Mara to the gate.
  - name: yard
    at: [3, 1]
    description: >-
      Two guards are one too many. Go on only if the tracker is busy elsewhere, and you have a friend with you.
  - name: lodge
    at: [4, 1]
    description: The porter looks round for help, and finds none.

doors:
  - { from: cell, to: wing }
  - { from: wing, to: office }
  - { name: steel door, from: wing, to: solitary, locked: true }
  - { from: wing, to: hall }
  - { from: hall, to: chapel }
  - { from: hall, to: yard }
  - { from: yard, to: lodge }
  - { name: sally port, from: lodge, to: outside, locked: true }

keys:
  - { name: steel key, room: office, opens: steel door }
  - { name: porter's key, room: lodge, opens: sally port }

creatures:
  - { name: Ash, kind: player, room: cell, behaviour: tactician }
  - { name: Mara, kind: escapee, room: wing }
  - { name: Jonas, kind: escapee, room: chapel }
  - { name: Silas, kind: escapee, room: solitary }
  - { name: clerk, kind: guard, room: office, target: Jonas }
  - { name: porter, kind: guard, room: lodge, target: Jonas }
  - { name: tracker, kind: guard, room: lodge, target: Silas, behaviour: hunter, route: [lodge] }
