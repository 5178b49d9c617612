version: 1
game: schelling
description: Residents of two groups move until enough of their neighbours are like them.
