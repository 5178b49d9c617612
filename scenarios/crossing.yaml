version: 1
game: race
name: crossing
description: A swap in one row and a duel in another. A discipline must survive both, and should let them overlap.
options: { width: 3, height: 3, carrots: 1, behaviour: seeker, maxTicks: 20 }
runners:
  - { name: B, at: [0, 0], moves: [e] }
  - { name: D, at: [1, 0], moves: [w] }
  - { name: T, at: [0, 2], moves: [e] }
  - { name: M, at: [2, 2], moves: [w] }
pieces: { carrots: [[1, 2]], mountain: [2, 0] }
