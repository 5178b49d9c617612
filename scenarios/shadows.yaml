version: 1
game: maze
name: shadows
description: The fourth level. A guard shadows the prisoner whom he guards, so mind whom you lead past whom.
next: uprising
options:
  lives: 3
  maxTicks: 300

capacity: 1
leadership: 1
exit: east gate
ending: Two can pass one guard. Next, see what a crowd can do.

rooms:
  - name: cell
    at: [2, 0]
    description: You can lead one prisoner, and two can pass one guard.
  - name: landing
    at: [3, 0]
    description: But a guard who guards your follower will tag along. Then the next guard makes it two against two.
  - name: day room
    at: [3, 1]
    description: >-
      The key is to the west, where both men guard Silas. The gate is to the east, where both guard Mara. She is to
      the south, past one orderly.
  - name: dispensary
    at: [3, 2]
    description: The orderly guards Silas too. You will have to shake him off.
  - name: ward
    at: [3, 3]
    description: Leave Silas here and walk out with Mara. The orderly will march him back to the day room.
  - name: west hall
    at: [2, 1]
    description: One more guard lies ahead. If you have grown a shadow, turn back.
  - name: west stair
    at: [1, 1]
    description: The key to the east gate. Remember whom they guard on that side.
  - name: east hall
    at: [4, 1]
    description: One more guard lies ahead. If you have grown a shadow, turn back.
  - name: lodge
    at: [5, 1]
    description: The porter has eyes only for Mara.

doors:
  - { from: cell, to: landing }
  - { from: landing, to: day room }
  - { from: day room, to: dispensary }
  - { from: dispensary, to: ward }
  - { from: day room, to: west hall }
  - { from: west hall, to: west stair }
  - { from: day room, to: east hall }
  - { from: east hall, to: lodge }
  - { name: east gate, from: lodge, to: outside, locked: true }

keys:
  - { name: long key, room: west stair, opens: east gate }

creatures:
  - { name: Ash, kind: player, room: cell, behaviour: tactician }
  - { name: Silas, kind: escapee, room: day room }
  - { name: Mara, kind: escapee, room: ward }
  - { name: orderly, kind: guard, room: dispensary, target: Silas }
  - { name: Officer Webb, kind: guard, room: west hall, target: Silas }
  - { name: Officer Dunn, kind: guard, room: west stair, target: Silas }
  - { name: Sergeant Holt, kind: guard, room: east hall, target: Mara }
  - { name: porter, kind: guard, room: lodge, target: Mara }
