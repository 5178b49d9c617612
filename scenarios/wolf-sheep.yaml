version: 1
game: wolf-sheep
description: Wolves eat sheep, sheep eat grass, and their numbers rise and fall.
