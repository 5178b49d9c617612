version: 1
game: race
name: lookout
description: Seven wary runners warn each other of Marvin, who hunts whoever has the only carrot.
options: { width: 10, height: 10, neighbours: 4, carrots: 1, shiftEvery: 2, behaviour: wary }
runners:
  - { name: B }
  - { name: D }
  - { name: T }
  - { name: E, title: Elmer Fudd }
  - { name: P, title: Porky Pig }
  - { name: R, title: Road Runner }
  - { name: S, title: Sylvester }
  - { name: M, behaviour: seeker, at: [8, 8] }
pieces: { carrots: [[3, 3]] }
