version: 1
game: maze
name: manhunt
description: Three guards watch an old abbey. When one of them sees you he shouts, and the others close in.
options:
  guards: squad
  sight: 1
  earshot: 4
  patience: 2

capacity: 1
leadership: 0
exit: abbey gate

rooms:
  - name: cell
    at: [0, 1]
    description: The guards see one room ahead, and their shouts carry through four doors. The gate's key is in the library.
  - name: dormitory
    at: [0, 0]
    description: A guard who hears a shout runs to where it came from, and leaves his own post empty.
  - { name: stairs, at: [1, 0] }
  - { name: gallery, at: [2, 0] }
  - { name: belfry, at: [3, 0] }
  - { name: library, at: [4, 0] }
  - { name: cloister, at: [1, 1] }
  - { name: garden, at: [2, 1] }
  - { name: nave, at: [3, 1] }
  - { name: porch, at: [4, 1] }
  - { name: cellar, at: [0, 2] }
  - { name: kitchen, at: [1, 2] }
  - { name: refectory, at: [2, 2] }
  - { name: crypt, at: [3, 2] }
  - { name: vestry, at: [4, 2] }

doors:
  - { from: cell, to: dormitory }
  - { from: cell, to: cloister }
  - { from: cell, to: cellar }
  - { from: dormitory, to: stairs }
  - { from: stairs, to: gallery }
  - { from: gallery, to: belfry }
  - { from: belfry, to: library }
  - { from: cloister, to: garden }
  - { from: garden, to: nave }
  - { from: nave, to: porch }
  - { from: cellar, to: kitchen }
  - { from: kitchen, to: refectory }
  - { from: refectory, to: crypt }
  - { from: crypt, to: vestry }
  - { from: gallery, to: garden }
  - { from: garden, to: refectory }
  - { from: library, to: porch }
  - { from: porch, to: vestry }
  - { name: abbey gate, from: porch, to: outside, locked: true }

keys:
  - { name: gate key, room: library, opens: abbey gate }

creatures:
  - { name: Ash, kind: player, room: cell }
  - { name: Briggs, kind: guard, room: garden, route: [garden] }
  - { name: Cole, kind: guard, room: belfry, route: [belfry] }
  - { name: Drake, kind: guard, room: crypt, route: [crypt] }
