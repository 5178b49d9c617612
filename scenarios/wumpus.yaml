version: 1
game: wumpus
name: wumpus
description: Hunt the Wumpus in a cave of twenty rooms, laid out anew for each seed.
