"""One `warren env` process, and the protocol that it speaks."""

import contextlib
import io
import json
import os
import struct
import subprocess
import tempfile
import weakref
from collections.abc import Mapping, Sequence
from typing import IO, Any, NamedTuple, TypedDict, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from warren_gym.process import PATIENCE_SECONDS, WarrenError, end, start

PROTOCOL = 1
# In place of a seed: begin the copy's next episode, or leave the copy as it is.
NEXT_SEED, KEEP = -1, -2

Path = str | os.PathLike[str]
Settings = Mapping[str, object]


class Episode(TypedDict):
    """An episode so far, as `warren play` knows it."""

    seed: int
    tick: int
    outcome: str | None
    digest: str
    commands: list[str]
    text: str


class Step(NamedTuple):
    """The answer to a reset or a step, with a row for each copy."""

    seeds: NDArray[np.float64]
    rewards: NDArray[np.float64]
    outcomes: NDArray[np.int32]
    observations: NDArray[Any]
    masks: NDArray[np.int8]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]


class Connection:
    def __init__(self, scenario: Path, copies: int, settings: Settings, load: Path | Sequence[Path]) -> None:
        files = [os.fspath(path) for path in ([load] if isinstance(load, str | os.PathLike) else load)]
        flags = [f"--copies={copies}", *(f"--set={name}={_spell(value)}" for name, value in settings.items())]
        flags += [f"--load={path}" for path in files]
        self._inputs = [os.path.abspath(path) for path in (scenario, *files)]
        # A file never fills up and blocks the writer, as a pipe would.
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115 (it lasts as long as the process)
        try:
            self._process = start(["env", *flags, "--", os.fspath(scenario)], self._errors)
        except BaseException:
            self._errors.close()
            raise
        self._requests = cast(IO[bytes], self._process.stdin)
        self._replies = cast(io.BufferedReader, self._process.stdout)
        self.close = weakref.finalize(self, end, self._process, self._errors, os.getpid())
        try:
            self.greeting = self._read_greeting()
        except BaseException:
            self.close()
            raise

        observation = self.greeting["observation"]
        self.observation_type = np.dtype(observation["type"]).newbyteorder("<")
        self._layout = np.dtype(
            [
                ("seeds", "<f8", (copies,)),
                ("rewards", "<f8", (copies,)),
                ("outcomes", "<i4", (copies,)),
                ("observations", self.observation_type, (copies, observation["size"])),
                ("masks", "i1", (copies, len(self.greeting["actions"]))),
                ("terminated", "?", (copies,)),
                ("truncated", "?", (copies,)),
            ]
        )

    def reset(self, seeds: ArrayLike) -> Step:
        return self._step(b"R", seeds)

    def step(self, actions: ArrayLike) -> Step:
        return self._step(b"S", actions)

    def episode(self, copy: int) -> Episode:
        return cast(Episode, json.loads(self._ask(b"E", np.array(copy, "<f8"))))

    def save_recording(self, copy: int, path: Path, overwrite: bool) -> None:
        if os.path.exists(path):
            if any(os.path.exists(read) and os.path.samefile(read, path) for read in self._inputs):
                raise FileExistsError(f"{os.fspath(path)} is an input of this environment. Choose another name.")
            if not overwrite:
                raise FileExistsError(f"{os.fspath(path)} exists already. Choose another name, or pass overwrite=True.")
        recording = self._ask(b"W", np.array(copy, "<f8"))
        with open(path, "wb" if overwrite else "xb") as file:
            file.write(recording)

    def _read_greeting(self) -> dict[str, Any]:
        line = self._replies.readline()
        if not line:
            raise self._stopped()
        with contextlib.suppress(ValueError, KeyError, TypeError):
            greeting: dict[str, Any] = json.loads(line)
            if greeting["protocol"] == PROTOCOL:
                return greeting
        raise WarrenError(f"Expected version {PROTOCOL} of `warren env`'s protocol, but it began with {line[:80]!r}.")

    def _step(self, letter: bytes, values: ArrayLike) -> Step:
        numbers = np.asarray(values, "<f8")
        if numbers.shape != self._layout["seeds"].shape:
            raise ValueError(f"Expected the shape {self._layout['seeds'].shape}, but found {numbers.shape}.")
        step = np.frombuffer(self._ask(letter, numbers), self._layout)[0]
        # The protocol leaves no gaps, so an observation of floats may need moving to a multiple of 8.
        arrays = (step[name] for name in Step._fields)
        return Step(*(array if array.flags.aligned else array.copy() for array in arrays))

    def _ask(self, letter: bytes, numbers: NDArray[np.float64]) -> bytearray:
        if not self.close.alive:
            raise WarrenError("The environment is closed.")
        try:
            self._requests.write(letter + numbers.tobytes())
            self._requests.flush()
            refused, length = struct.unpack("<II", self._read(8))
            body = self._read(length)
        except (OSError, EOFError):
            raise self._stopped() from None
        except BaseException:
            # After half an exchange, the next answer would be taken for the wrong request's.
            self.close()
            raise
        if refused:
            raise ValueError(body.decode())
        return body

    def _read(self, length: int) -> bytearray:
        """New memory each time, so that the arrays made from it are the caller's own to keep and to change."""
        data = bytearray(length)
        if self._replies.readinto(data) < length:
            raise EOFError
        return data

    def _stopped(self) -> WarrenError:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(PATIENCE_SECONDS)
        self._errors.seek(0)
        said = self._errors.read()[-4000:].decode(errors="replace").strip()
        self.close()
        status = self._process.returncode
        how = f"was ended by signal {-status}" if status < 0 else f"stopped with status {status}"
        return WarrenError(f"`warren env` {how}. {said}".strip())


def _spell(value: object) -> str:
    """A value as `--set` takes it. NumPy's numbers and arrays count as Python's."""
    if isinstance(value, bool | list | tuple | dict | np.bool_ | np.ndarray):
        return json.dumps(value, default=lambda part: np.asarray(part).tolist())
    return str(value)
