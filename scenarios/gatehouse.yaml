version: 1
game: maze
name: gatehouse
description: The second level. The sergeant's beat leaves no gap long enough, so lock him out.
next: keyroom
options:
  lives: 3

capacity: 1
leadership: 0
exit: wicket
ending: One key at a time was enough here. Next, there are more keys than you have hands.

rooms:
  - name: cell
    at: [0, 0]
    description: The wicket's key is in the strongroom, and the sergeant checks on it all night.
  - name: cellar
    at: [1, 0]
    description: Barrels, and a way up to the east.
  - name: smithy
    at: [1, 1]
    description: A key turns both ways, and no guard can open a locked door.
  - name: stair
    at: [2, 0]
    description: Nobody comes down here.
  - name: landing
    at: [3, 0]
    description: The sergeant crosses the hall below, between the barracks and the strongroom. Wait, and count.
  - name: hall
    at: [3, 1]
    description: If you hear him in the barracks, "lock" the door on him. If not, get out of his way.
  - name: barracks
    at: [4, 1]
    description: His tea is on the table.
  - name: passage
    at: [3, 2]
    description: Too narrow to slip past anyone, and it leads only to the strongroom.
  - name: strongroom
    at: [3, 3]
    description: One way in, and the same way out.
  - name: porch
    at: [2, 1]
    description: A cold draught comes under the wicket.

doors:
  - { from: cell, to: cellar }
  - { from: cellar, to: smithy }
  - { from: cellar, to: stair }
  - { from: stair, to: landing }
  - { from: landing, to: hall }
  - { name: iron door, from: hall, to: barracks }
  - { from: hall, to: passage }
  - { from: passage, to: strongroom }
  - { from: hall, to: porch }
  - { name: wicket, from: porch, to: outside, locked: true }

keys:
  - { name: iron key, room: smithy, opens: iron door }
  - { name: small key, room: strongroom, opens: wicket }

creatures:
  - { name: Ash, kind: player, room: cell, behaviour: tactician }
  - { name: sergeant, kind: guard, room: barracks, route: [strongroom, barracks, barracks, barracks] }
