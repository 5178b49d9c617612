version: 1
game: maze
name: uprising
description: The fifth level. Three guards hold the gate, so gather a crowd, and choose it with care.
next: cloister
options:
  lives: 3

capacity: 1
leadership: 3
exit: great gate
ending: So far, every guard has kept to his post or his beat. The next one will come after you.

rooms:
  - name: cell
    at: [0, 1]
    description: The turnkey's beat has a short gap and a long one. Until you have company, keep out of his way.
  - name: wing
    at: [1, 1]
    description: He comes from the office, past the landing, and turns round on the stairs.
  - name: landing
    at: [2, 1]
    description: Someone is coughing in the sickbay.
  - name: office
    at: [3, 1]
    description: The duty roster says two in the mess, three in the lodge, and all eyes on Silas.
  - name: sickbay
    at: [2, 0]
    description: With a follower, you outnumber any one guard.
  - name: stairs
    at: [1, 2]
    description: Two guards are arguing in the mess. One more snores in the solitary.
  - name: solitary
    at: [0, 2]
    description: A guard who shadows one of your party goes where you go, and counts against you.
  - name: kitchen
    at: [2, 2]
    description: The porridge has been left to burn.
  - name: mess
    at: [1, 3]
    description: They look at your numbers, and go back to their supper.
  - name: laundry
    at: [0, 3]
    description: Somebody left a key in a pocket.
  - name: yard
    at: [2, 3]
    description: Three shadows move on the blind of the lodge.
  - name: lodge
    at: [3, 3]
    description: Nobody wants to be the first to stop you.

doors:
  - { from: cell, to: wing }
  - { from: wing, to: landing }
  - { from: landing, to: office }
  - { from: landing, to: sickbay }
  - { from: wing, to: stairs }
  - { from: stairs, to: solitary }
  - { from: stairs, to: kitchen }
  - { from: stairs, to: mess }
  - { from: mess, to: laundry }
  - { from: mess, to: yard }
  - { from: yard, to: lodge }
  - { name: great gate, from: lodge, to: outside, locked: true }

keys:
  - { name: great key, room: laundry, opens: great gate }

creatures:
  - { name: Ash, kind: player, room: cell, behaviour: tactician }
  - { name: Mara, kind: escapee, room: sickbay }
  - { name: Jonas, kind: escapee, room: kitchen }
  - { name: Old Tom, kind: escapee, room: laundry }
  - { name: Silas, kind: escapee, room: solitary }
  - { name: turnkey, kind: guard, room: office, target: Silas, route: [stairs, office, office] }
  - { name: minder, kind: guard, room: solitary, target: Silas }
  - { name: Officer Pike, kind: guard, room: mess, target: Silas }
  - { name: Officer Dunn, kind: guard, room: mess, target: Silas }
  - { name: Sergeant Holt, kind: guard, room: lodge, target: Silas }
  - { name: porter, kind: guard, room: lodge, target: Silas }
  - { name: warden, kind: guard, room: lodge, target: Silas }
