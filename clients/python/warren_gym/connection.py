"""One `warren env` process, and the protocol that it speaks."""

import contextlib
import io
import json
import os
import shlex
import signal
import struct
import subprocess
import tempfile
import weakref
from collections.abc import Mapping, Sequence
from typing import IO, Any, NamedTuple, TypedDict, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

PROTOCOL = 1
# In place of a seed: begin the copy's next episode, or leave the copy as it is.
NEXT_SEED, KEEP = -1, -2
PATIENCE_SECONDS = 2

Path = str | os.PathLike[str]
Settings = Mapping[str, object]


class WarrenError(RuntimeError):
    """`warren` could not be started, refused the scenario, or has stopped."""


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
        try:
            command = shlex.split(os.environ.get("WARREN", "")) or ["warren"]
        except ValueError as error:
            raise WarrenError(f"Cannot read the command in WARREN: {error}.") from None
        flags = [f"--copies={copies}", *(f"--set={name}={_spell(value)}" for name, value in settings.items())]
        flags += [f"--load={os.fspath(path)}" for path in ([load] if isinstance(load, str | os.PathLike) else load)]
        # A file never fills up and blocks the writer, as a pipe would.
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115 (it lasts as long as the process)
        try:
            # In a session of its own it is spared the Ctrl-C that stops a notebook's cell, and can be ended whole.
            self._process = subprocess.Popen(
                [*command, "env", *flags, "--", os.fspath(scenario)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._errors,
                start_new_session=True,
            )
        except OSError as error:
            self._errors.close()
            remedy = "Put `warren` on the PATH, or set WARREN to the command that runs it."
            raise WarrenError(f"Cannot run {shlex.join(command)}: {error.strerror}. {remedy}") from error
        self._requests = cast(IO[bytes], self._process.stdin)
        self._replies = cast(io.BufferedReader, self._process.stdout)
        self.close = weakref.finalize(self, _end, self._process, self._errors)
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

    def save_recording(self, copy: int, path: Path) -> None:
        recording = self._ask(b"W", np.array(copy, "<f8"))
        with open(path, "wb") as file:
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
        return Step(*(step[name] for name in Step._fields))

    def _ask(self, letter: bytes, numbers: NDArray[np.float64]) -> bytearray:
        if not self.close.alive:
            raise WarrenError("The environment is closed.")
        try:
            self._requests.write(letter + numbers.tobytes())
            self._requests.flush()
            refused, length = struct.unpack("<II", self._read(8))
            body = self._read(length)
        except (BrokenPipeError, EOFError):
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


def _end(process: "subprocess.Popen[bytes]", errors: IO[bytes]) -> None:
    for stream in (process.stdin, process.stdout, errors):
        with contextlib.suppress(BrokenPipeError):
            cast(IO[bytes], stream).close()
    try:
        process.wait(PATIENCE_SECONDS)
    except subprocess.TimeoutExpired:
        # WARREN may name a wrapper, with the real process below it.
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()
