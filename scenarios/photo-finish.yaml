version: 1
game: race
name: photo-finish
description: Bugs and Marvin both bring a carrot to the mountain in the second tick. Only one of them may win.
options: { width: 5, height: 1, carrots: 2, behaviour: seeker, shiftEvery: 0, maxTicks: 5 }
runners:
  - { name: B, at: [0, 0] }
  - { name: M, at: [4, 0] }
pieces: { carrots: [[1, 0], [3, 0]], mountain: [2, 0] }
