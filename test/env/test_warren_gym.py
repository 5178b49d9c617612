"""python.test.ts runs these, with WARREN and PYTHONPATH set."""

import copy
import os
import pickle
import subprocess
import unittest
import warnings
from pathlib import Path
from unittest import mock

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from warren_gym import WarrenError, WarrenVectorEnv, process

ID = "warren_gym:Warren-v0"
SLIDER = """
import { defineGame } from "warren-sim";
export default defineGame({
  name: "slider",
  commands: ["wait", "left", "right"],
  open: (_, columns) => columns.real("x", 1),
  resolve(x, { intents }) {
    x[0] += [0, -0.01, 0.01][intents[0]];
  },
  telling: { view: ([x]) => ({ x, zone: x > 0.5 ? "near" : "far" }) },
});
"""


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

    def test_each_game_has_an_id_and_a_render_mode_that_it_lacks_is_a_type_error(self):
        for game in ("Maze", "Wumpus", "Race"):
            env = self.opened(gymnasium.make(f"warren_gym:Warren{game}-v0")).unwrapped
            self.assertEqual(env._connection.greeting["game"], game.lower())
        # Stable-Baselines3 counts on this.
        with self.assertWarns(UserWarning):
            self.assertRaises(TypeError, gymnasium.make, ID, scenario="wumpus", render_mode="rgb_array")

    def test_real_values_stay_real_and_a_word_never_met_is_named(self):
        Path("slider.ts").write_text(SLIDER)
        env = self.opened(gymnasium.make(ID, scenario="slider", load="slider.ts"))
        env.reset(seed=1)
        observation = env.step(2)[0]
        self.assertEqual(observation.tolist(), [0.01, 1])
        self.assertIn(observation, env.observation_space)
        self.assertIn(env.observation_space.sample(), env.observation_space)
        self.assertRaises(FileExistsError, env.unwrapped.save_recording, "slider.ts", overwrite=True)
        self.assertRaisesRegex(WarrenError, "view.zone=near", lambda: [env.step(2) for _ in range(60)])

    def test_a_recording_replaces_a_file_only_on_request_and_an_input_never(self):
        level = "version: 1\ngame: wumpus\n"
        Path("mine.yaml").write_text(level)
        Path("link.yaml").symlink_to("mine.yaml")
        Path("other").write_text("kept")
        env = self.opened(gymnasium.make(ID, scenario="mine.yaml")).unwrapped
        env.reset()
        for path in ("mine.yaml", Path("link.yaml")):
            self.assertRaisesRegex(FileExistsError, "an input", env.save_recording, path, overwrite=True)
        self.assertRaisesRegex(FileExistsError, "overwrite=True", env.save_recording, "other")
        self.assertEqual([Path(name).read_text() for name in ("mine.yaml", "other")], [level, "kept"])
        env.save_recording("other", overwrite=True)
        self.assertIn("warren-recording", Path("other").read_text())

    def test_a_pickled_environment_goes_on_alike(self):
        env = self.opened(gymnasium.make(ID, scenario="prison"))
        for _ in range(3):
            _, info = env.reset()
        for _ in range(5):
            info = env.step(np.flatnonzero(info["action_mask"])[-1])[-1]
        twin = self.opened(pickle.loads(pickle.dumps(env)))
        for call in (lambda one: one.step(0), lambda one: one.unwrapped.episode(), lambda one: one.reset()):
            self.assertTrue(data_equivalence(call(env), call(twin), exact=True))
        envs = self.opened(gymnasium.make_vec(ID, num_envs=2, scenario="race"))
        first = envs.reset(seed=1)
        twins = self.opened(copy.deepcopy(envs))
        self.assertRaises(ResetNeeded, twins.step, [0, 0])
        self.assertTrue(data_equivalence(first, twins.reset(seed=1), exact=True))

    def test_max_episode_steps_may_exceed_the_default(self):
        env = self.opened(gymnasium.make(ID, scenario="tutorial", max_episode_steps=10_002))
        env.reset()
        self.assertEqual([env.step(0)[3] for _ in range(10_002)].index(True), 10_001)

    def test_a_forked_child_neither_ends_the_process_nor_keeps_it_alive(self):
        env = self.opened(gymnasium.make(ID, scenario="race")).unwrapped
        if (closer := os.fork()) == 0:
            env.close()
            os._exit(0)
        os.waitpid(closer, 0)
        env.reset()
        reading, writing = os.pipe()
        if (holder := os.fork()) == 0:
            os.close(writing)
            os.read(reading, 1)
            os._exit(0)
        with mock.patch.object(process, "PATIENCE_SECONDS", 30):
            env.close()
        os.close(reading)
        os.close(writing)
        os.waitpid(holder, 0)
        self.assertEqual(env._connection._process.returncode, 0)

    def test_on_windows_paths_keep_their_backslashes_and_taskkill_ends_a_stuck_process(self):
        with (
            mock.patch("sys.platform", "win32"),
            mock.patch("shutil.which", {"warren": r"C:\npm\warren.CMD"}.get),
            mock.patch("subprocess.Popen") as popen,
            mock.patch("subprocess.run") as run,
        ):
            with mock.patch.dict(os.environ, WARREN=r'"C:\Program Files\node.exe" C:\warren\main.js'):
                process.start(["env"], None)
            self.assertEqual(popen.call_args.args[0], [r"C:\Program Files\node.exe", r"C:\warren\main.js", "env"])
            with mock.patch.dict(os.environ, WARREN=""):
                stuck = process.start(["env"], None)
                self.assertRaisesRegex(WarrenError, "Set WARREN", process.start, ["this&that.yaml"], None)
            self.assertEqual(popen.call_args.args[0], [r"C:\npm\warren.CMD", "env"])
            stuck.wait.side_effect = [subprocess.TimeoutExpired("warren", 2), 1]
            process.end(stuck, mock.Mock(), os.getpid())
            self.assertEqual(run.call_args.args[0][0], "taskkill")


if __name__ == "__main__":
    unittest.main()
