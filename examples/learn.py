"""Learns the tutorial maze from nothing, by Q-learning in a table, and saves a win to watch.

Install clients/python, then run `python examples/learn.py` and `warren replay learnt.jsonl`.
"""

from collections import defaultdict

import gymnasium
import numpy as np

COPIES, ROUNDS, STEPS_A_ROUND = 256, 20, 200
DISCOUNT, LEARNING_RATE, EXPLORATION = 0.95, 0.5, 0.3

envs = gymnasium.make_vec("warren_gym:Warren-v0", num_envs=COPIES, scenario="tutorial", set={"maxTicks": 200})
random = np.random.default_rng(0)
# For each observation that has been met: what each action is thought to be worth.
table = defaultdict(lambda: np.zeros(envs.single_action_space.n))


def play(steps, exploration, learning_rate):
    """Plays all the copies for so many steps, and returns the share that won their first episode."""
    outcomes = {}
    observations, info = envs.reset()
    rows = [table[observation.tobytes()] for observation in observations]
    ended = np.zeros(COPIES, bool)
    for _ in range(steps):
        # A little noise breaks ties, and a lot of it explores.
        noise = np.where(random.random((COPIES, 1)) < exploration, 1000, 1e-9) * random.random((COPIES, len(rows[0])))
        actions = np.where(info["action_mask"], rows + noise, -np.inf).argmax(axis=1)
        observations, rewards, terminated, truncated, info = envs.step(actions)
        next_rows = [table[observation.tobytes()] for observation in observations]
        best_next = np.where(info["action_mask"], next_rows, -np.inf).max(axis=1)
        targets = rewards + DISCOUNT * np.where(terminated, 0, best_next)
        # The step after an episode's end only begins the next one, so it teaches nothing.
        for copy in np.flatnonzero(~ended):
            rows[copy][actions[copy]] += learning_rate * (targets[copy] - rows[copy][actions[copy]])
        rows, ended = next_rows, terminated | truncated
        for copy in np.flatnonzero(ended):
            outcomes.setdefault(copy, info["outcome"][copy])
        if exploration == 0 and rewards[0] > 0:
            envs.save_recording("learnt.jsonl", overwrite=True)
    return list(outcomes.values()).count("won") / COPIES


envs.reset(seed=0)
for lesson in range(ROUNDS + 1):
    wins = play(STEPS_A_ROUND, exploration=0, learning_rate=0)
    print(f"After {lesson * STEPS_A_ROUND * COPIES:,} steps of training it wins {wins:.0%}.", flush=True)
    if wins >= 0.9:
        break
    play(STEPS_A_ROUND, EXPLORATION, LEARNING_RATE)
envs.close()
