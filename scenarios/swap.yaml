version: 1
game: race
name: swap
description: Two neighbours try to swap squares. If each locks its own square first, they can deadlock.
options: { width: 4, height: 1, carrots: 1, behaviour: seeker, maxTicks: 5 }
runners:
  - { name: B, at: [0, 0], moves: [e] }
  - { name: D, at: [1, 0], moves: [w] }
pieces: { carrots: [[2, 0]], mountain: [3, 0] }
