version: 1
game: race
name: race
description: Bugs, Taz, Tweety and Marvin race to carry a carrot to a mountain that will not keep still.
runners:
  - name: B
  - name: D
  - name: T
  - name: M
