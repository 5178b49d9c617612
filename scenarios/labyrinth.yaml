version: 1
game: maze
name: labyrinth
description: A new maze for each seed, with locked wards, patrols, and escapees to gather.
options:
  guards: patrol
  lives: 3

capacity: 2
leadership: 2

# Change a size with --set generate.rooms=100. Keys, guards and escapees grow with the rooms unless they are set too.
generate:
  rooms: 30
