"""Steps 256 copies of an environment with random actions: gym_steps.py NAME SEED SECONDS WARREN..."""

import json
import os
import shlex
import sys
import time
from pathlib import Path

import gymnasium

COPIES = 256
name, seed, seconds, *warren = sys.argv[1:]
os.environ["WARREN"] = shlex.join(warren)
sys.path.insert(0, str(Path(__file__).parents[2] / "clients/python"))

if name == "FrozenLake-v1":
    envs = gymnasium.make_vec(name, num_envs=COPIES, vectorization_mode="sync")
else:
    envs = gymnasium.make_vec("warren_gym:Warren-v0", num_envs=COPIES, scenario=name)
envs.reset(seed=int(seed))
envs.action_space.seed(int(seed))


def rate():
    """Steps a second. As Gymnasium counts them, the one that begins an episode is a step too."""
    began, steps = time.perf_counter(), 0
    while time.perf_counter() - began < float(seconds):
        envs.step(envs.action_space.sample())
        steps += COPIES
    return steps / (time.perf_counter() - began)


rate()  # to warm up
print(json.dumps({"ticksPerSecond": rate()}))
envs.close()
