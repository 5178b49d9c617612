version: 1
game: wumpus
name: wumpus-course
description: Hunt the Wumpus as course programs play it, so that a game set up with R repeats.
options:
  temper: fixed
  snatch: 1
  roam: 0
