version: 1
game: epidemic
description: An illness passes along the links of a network, until nobody has it.
