version: 1
game: race
name: pounce
description: Marvin steps onto Tweety's square just as Tweety leaves it. Locking only the target square is not enough.
options: { width: 4, height: 1, carrots: 1, behaviour: seeker, shiftEvery: 0, maxTicks: 5 }
runners:
  - { name: T, at: [1, 0], moves: [e] }
  - { name: M, at: [0, 0], moves: [e] }
pieces: { carrots: [[2, 0]], mountain: [3, 0] }
