"""python.test.ts runs these, with WARREN and PYTHONPATH set."""

import os
import unittest
import warnings
from unittest import mock

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from warren_gym import WarrenError, WarrenVectorEnv

ID = "warren_gym:Warren-v0"


class WarrenGym(unittest.TestCase):
    def opened(self, env):
        self.addCleanup(env.close)
        return env

    def test_gymnasium_finds_no_fault_in_any_game(self):
        for scenario in ("prison", "wumpus", "race"):
            with self.subTest(scenario), warnings.catch_warnings():
                warnings.simplefilter("error")
                check_env(self.opened(gymnasium.make(ID, scenario=scenario, render_mode="ansi")).unwrapped)

    def test_the_native_vector_does_what_gymnasiums_own_does(self):
        settings = {"scenario": "race", "set": {"maxTicks": 6}, "render_mode": "ansi"}
        native = self.opened(gymnasium.make_vec(ID, num_envs=2, **settings))
        synchronous = self.opened(gymnasium.make_vec(ID, num_envs=2, vectorization_mode="sync", **settings))
        self.assertIsInstance(native, WarrenVectorEnv)
        self.assertEqual(native.observation_space, synchronous.observation_space)

        def alike(call):
            ours, theirs = call(native), call(synchronous)
            self.assertTrue(data_equivalence(ours, theirs, exact=True), f"{ours}\n{theirs}")
            return ours

        self.assertEqual(alike(lambda envs: envs.reset(seed=3))[1]["seed"].tolist(), [3, 4])
        random = np.random.default_rng(0)
        ends = np.zeros(2)
        for actions in random.integers(9, size=(150, 2)):
            ends += np.sum(alike(lambda envs, actions=actions: envs.step(actions))[2:4], axis=1)
        self.assertTrue(ends.all(), "Some episodes should be terminated, and some truncated.")
        for seed, mask in (([1], [True, True]), (1, [True]), (-1, [True, True])):
            self.assertRaises(ValueError, native.reset, seed=seed, options={"reset_mask": np.array(mask)})
        alike(lambda envs: envs.render())
        alike(lambda envs: envs.reset(seed=[None, 8]))
        alike(lambda envs: envs.reset(options={"reset_mask": np.array([True, False])})[0])

    def test_misuse_is_refused_and_harms_nothing(self):
        start = {"player": np.int64(7), "wumpus": 13}
        env = self.opened(gymnasium.make(ID, scenario="wumpus", set={"start": start})).unwrapped
        self.assertRaises(ResetNeeded, env.step, 0)
        for seed in (-1, 2**53):
            self.assertRaisesRegex(ValueError, "seed must be", env.reset, seed=seed)
        observation, info = env.reset(seed=np.int64(2**53 - 1))
        info["action_mask"][:] = 0
        self.assertTrue(env.action_masks()[0])
        self.assertEqual(observation[env.fields["here"]].argmax() + 1, 7)
        for action in (45, -1, 2**32, 1.5, [0, 0]):
            self.assertRaises(ValueError, env.step, action)
        _, reward, terminated, _, info = env.step(env.action_names.index("guess 13"))
        self.assertEqual((reward, terminated, info["outcome"], info["seed"]), (1, True, "won", 2**53 - 1))
        self.assertRaises(ResetNeeded, env.step, 0)

        env.close()
        self.assertRaises(ProcessLookupError, os.kill, env._connection._process.pid, 0)
        self.assertRaisesRegex(WarrenError, "closed", env.reset)

    def test_a_missing_wrong_refusing_or_dead_warren_is_a_clear_exception(self):
        reasons = {"no-such-warren": "Cannot run no-such-warren", "echo hello": "began with b'hello", '"a': "quotation"}
        for command, reason in reasons.items():
            with mock.patch.dict(os.environ, WARREN=command):
                self.assertRaisesRegex(WarrenError, reason, gymnasium.make, ID, scenario="race")
        self.assertRaisesRegex(WarrenError, 'status 2.*"prison"', gymnasium.make, ID, scenario="prisn")
        envs = self.opened(gymnasium.make_vec(ID, scenario="race"))
        envs._connection._process.kill()
        self.assertRaisesRegex(WarrenError, "signal 9", envs.reset)


if __name__ == "__main__":
    unittest.main()
