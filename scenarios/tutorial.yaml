version: 1
game: maze
name: tutorial
description: Five rooms that teach keys, followers and guards. Nobody moves unless you do.
next: nightwatch

capacity: 1
leadership: 1
exit: front door
ending: Next, a guard who walks a beat.

rooms:
  - name: cell
    at: [0, 0]
    description: Type "take key", then "unlock", then "go corridor".
  - name: corridor
    at: [1, 0]
    description: Footsteps mean a guard. One guard catches one escapee, but not two.
  - name: dormitory
    at: [1, 1]
    description: Type "lead mara", and she will go wherever you go.
  - name: guardroom
    at: [2, 0]
    description: You can hold one key at a time, so "drop" the old one first.
  - name: porch
    at: [3, 0]
    description: One lock to go. "map" and "inv" show what you know and have.

doors:
  - { name: cell door, from: cell, to: corridor, locked: true }
  - { from: corridor, to: dormitory }
  - { from: corridor, to: guardroom }
  - { from: guardroom, to: porch }
  - { name: front door, from: porch, to: outside, locked: true }

keys:
  - { name: rusty key, room: cell, opens: cell door }
  - { name: brass key, room: guardroom, opens: front door }

creatures:
  - { name: Ash, kind: player, room: cell }
  - { name: Mara, kind: escapee, room: dormitory }
  - { name: jailer, kind: guard, room: guardroom, target: Ash }
