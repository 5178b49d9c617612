"""Gymnasium environments for Warren's games: `gymnasium.make("warren_gym:Warren-v0", scenario="prison")`."""

import gymnasium

from warren_gym.connection import Episode
from warren_gym.envs import WarrenEnv, WarrenVectorEnv
from warren_gym.process import WarrenError

__all__ = ["Episode", "WarrenEnv", "WarrenError", "WarrenVectorEnv"]

for _id, _arguments in {
    "Warren-v0": {},
    "WarrenMaze-v0": {"scenario": "prison"},
    "WarrenWumpus-v0": {"scenario": "wumpus"},
    "WarrenRace-v0": {"scenario": "race"},
}.items():
    gymnasium.register(_id, "warren_gym:WarrenEnv", vector_entry_point="warren_gym:WarrenVectorEnv", kwargs=_arguments)
