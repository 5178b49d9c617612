"""Gymnasium's two kinds of environment, over one connection each."""

import operator
import sys
from collections.abc import Sequence
from types import FrameType
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from warren_gym.connection import KEEP, NEXT_SEED, Connection, Episode, Path, Settings, Step

Array = NDArray[Any]
Info = dict[str, Any]

MOST_TICKS = 2_000_000_000


class RenderModeError(ValueError, TypeError):
    """Stable-Baselines3 asks for "rgb_array" unbidden, and tries again without it only after a TypeError."""


class _Copies:
    """What the two kinds share."""

    action_names: list[str]
    """By action."""
    fields: dict[str, slice]
    """Where each part of an observation lies."""
    render_mode: str | None

    def _connect(
        self, scenario: Path, copies: int, settings: Settings, load: Path | Sequence[Path], render_mode: str | None
    ) -> tuple[spaces.Box, "spaces.Discrete[np.int64]"]:
        """Returns one copy's observation space and action space."""
        if render_mode not in (None, "ansi"):
            raise RenderModeError(f'render_mode must be "ansi" or None, but found {render_mode!r}.')
        self.render_mode = render_mode
        self._arguments = (scenario, copies, dict(settings), load)
        self._connection = Connection(*self._arguments)
        greeting = self._connection.greeting
        self.action_names = greeting["actions"]
        # An episode that goes on has the outcome -1, which picks the last.
        self._outcomes = np.array([*greeting["outcomes"], None], dtype=object)
        fields = greeting["observation"]["fields"]
        sizes = [field["size"] for field in fields]
        ends = np.cumsum(sizes).tolist()
        self.fields = {field["name"]: slice(end - field["size"], end) for field, end in zip(fields, ends, strict=True)}
        low, high = (np.repeat([field[bound] for field in fields], sizes) for bound in ("low", "high"))
        box = spaces.Box(low, high, dtype=self._connection.observation_type.type)
        return box, spaces.Discrete(len(self.action_names))

    def episode(self, copy: int = 0) -> Episode:
        """A copy's episode so far: its seed, digest and commands, and what the player read last."""
        return self._connection.episode(copy)

    def save_recording(self, path: Path, copy: int = 0, *, overwrite: bool = False) -> None:
        """Writes a copy's episode so far as a file for `warren replay`. It never writes over an input."""
        self._connection.save_recording(copy, path, overwrite)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_connection"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._connection = Connection(*self._arguments)


class WarrenEnv(_Copies, gymnasium.Env[Array, np.int64]):
    """One run of a scenario. `set` and `load` are Warren's `--set` and `--load`."""

    metadata = {"render_modes": ["ansi"], "render_fps": 3}  # noqa: RUF012 (Gymnasium declares it)

    def __init__(
        self,
        scenario: Path,
        set: Settings | None = None,
        load: Path | Sequence[Path] = (),
        render_mode: str | None = None,
    ) -> None:
        settings = {**_tick_limit(_steps_asked_of_make(sys._getframe(1))), **(set or {})}
        self.observation_space, self.action_space = self._connect(scenario, 1, settings, load, render_mode)
        self._latest: Step | None = None
        # What a pickled copy needs to reach the same point: the last seed given, the episodes since, and this one.
        self._given_seed: int = self._connection.greeting["seed"]
        self._episodes = 0
        self._actions: list[int] = []
        self._is_restored = False

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        self._is_restored = True
        if self._latest is not None:
            self._connection.reset(self._latest.seeds)
            for action in self._actions:
                self._connection.step([action])

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        checked = _checked(seed)
        super().reset(seed=None if seed is None else checked)
        if seed is not None:
            self._given_seed, self._episodes = checked, 0
        elif self._is_restored:
            # The new process knows only the episode that was under way, so it is led past the earlier ones.
            for episode in range(self._episodes):
                self._connection.reset([self._given_seed if episode == 0 else NEXT_SEED])
        self._latest = step = self._connection.reset([self._given_seed if self._episodes == 0 else NEXT_SEED])
        self._episodes += 1
        self._actions = []
        self._is_restored = False
        return step.observations[0], self._info(step)

    def step(self, action: np.int64 | int) -> tuple[Array, float, bool, bool, Info]:
        if self._latest is None or self._latest.outcomes[0] >= 0:
            raise ResetNeeded("Call reset() before the first step, and after an episode ends.")
        self._latest = step = self._connection.step(np.array([action]))
        self._actions.append(int(action))
        ended = bool(step.terminated[0]), bool(step.truncated[0])
        return step.observations[0], float(step.rewards[0]), *ended, self._info(step)

    def action_masks(self) -> NDArray[np.bool_]:
        """The latest mask, under the name by which maskable agents ask for it."""
        if self._latest is None:
            raise ResetNeeded("Call reset() before asking for a mask.")
        return np.array(self._latest.masks[0], np.bool_)

    def render(self) -> Any:
        return None if self.render_mode is None else self.episode()["text"]

    def close(self) -> None:
        self._connection.close()

    def _info(self, step: Step) -> Info:
        info = {"action_mask": step.masks[0].copy(), "seed": int(step.seeds[0])}
        return info if step.outcomes[0] < 0 else {**info, "outcome": self._outcomes[step.outcomes[0]]}


class WarrenVectorEnv(_Copies, VectorEnv[Array, Array, Array]):
    """`num_envs` runs in one process. A copy whose episode has ended begins its next at the following step."""

    metadata = {**WarrenEnv.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        scenario: Path,
        num_envs: int = 1,
        set: Settings | None = None,
        load: Path | Sequence[Path] = (),
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
    ) -> None:
        self.num_envs = num_envs
        self._is_reset = False
        settings = {**(set or {}), **_tick_limit(max_episode_steps)}
        single = self._connect(scenario, num_envs, settings, load, render_mode)
        self.single_observation_space, self.single_action_space = single
        self.observation_space, self.action_space = (batch_space(space, num_envs) for space in single)

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__({**state, "_is_reset": False})

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Array, Info]:
        """With one seed, copy `i` gets `seed + i`. `options={"reset_mask": mask}` resets only some copies."""
        if seed is None:
            seeds = [NEXT_SEED] * self.num_envs
        elif isinstance(seed, int | np.integer):
            seeds = [_checked(int(seed) + copy) for copy in range(self.num_envs)]
            super().reset(seed=seeds[0])
        else:
            seeds = [_checked(each) for each in seed]
        chosen = (options or {}).get("reset_mask", [True] * self.num_envs)
        for name, values in (("seed", seeds), ("reset_mask", chosen)):
            if np.shape(values) != (self.num_envs,):
                raise ValueError(f"Expected {name} to have the shape ({self.num_envs},), but found {np.shape(values)}.")
        step = self._connection.reset(np.where(chosen, seeds, KEEP))
        self._is_reset = True
        return step.observations, self._info(step)

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, Info]:
        if not self._is_reset:
            raise ResetNeeded("Call reset() before the first step.")
        step = self._connection.step(actions)
        return step.observations, step.rewards, step.terminated, step.truncated, self._info(step)

    def render(self) -> Any:
        return None if self.render_mode is None else tuple(self.episode(copy)["text"] for copy in range(self.num_envs))

    def close_extras(self, **kwargs: Any) -> None:
        # Gymnasium may also close one that could not be opened, as it is collected.
        if hasattr(self, "_connection"):
            self._connection.close()

    def _info(self, step: Step) -> Info:
        """Gymnasium's way: beside each key, one with an underscore says which copies have it."""
        info = {"action_mask": step.masks, "seed": step.seeds.astype(np.int64)}
        info |= {f"_{key}": np.ones(self.num_envs, np.bool_) for key in info}
        ended = step.outcomes >= 0
        return {**info, "outcome": self._outcomes[step.outcomes], "_outcome": ended} if ended.any() else info


def _steps_asked_of_make(caller: FrameType) -> int | None:
    """`gymnasium.make` tells only its own wrapper of `max_episode_steps`, and that cannot lengthen an episode."""
    if caller.f_code is not gymnasium.make.__code__:
        return None
    spec = caller.f_locals.get("env_spec")
    return caller.f_locals.get("max_episode_steps") or getattr(spec, "max_episode_steps", None)


def _tick_limit(max_episode_steps: int | None) -> Settings:
    """To Gymnasium, -1 means no limit."""
    if max_episode_steps is None:
        return {}
    return {"maxTicks": MOST_TICKS if max_episode_steps == -1 else min(max_episode_steps, MOST_TICKS)}


def _checked(seed: int | None) -> int:
    if seed is None:
        return NEXT_SEED
    if not 0 <= operator.index(seed) < 2**53:
        raise ValueError(f"A seed must be from 0 to 2**53 - 1, but found {seed}.")
    return int(seed)
