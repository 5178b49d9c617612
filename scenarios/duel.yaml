version: 1
game: race
name: duel
description: Two runners, each one step from the only carrot. Without a lock, both can take it.
options: { width: 4, height: 1, carrots: 1, behaviour: seeker, maxTicks: 5 }
runners:
  - { name: B, at: [0, 0] }
  - { name: D, at: [2, 0] }
pieces: { carrots: [[1, 0]], mountain: [3, 0] }
