"""Gymnasium environments for Warren's games: `gymnasium.make("warren_gym:Warren-v0", scenario="prison")`."""

import gymnasium

from warren_gym.connection import Episode, WarrenError
from warren_gym.envs import WarrenEnv, WarrenVectorEnv

__all__ = ["Episode", "WarrenEnv", "WarrenError", "WarrenVectorEnv"]

gymnasium.register("Warren-v0", entry_point="warren_gym:WarrenEnv", vector_entry_point="warren_gym:WarrenVectorEnv")
