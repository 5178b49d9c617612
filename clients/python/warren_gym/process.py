"""Starting and ending the `warren` program, on each platform."""

import contextlib
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from collections.abc import Sequence
from typing import IO, cast

PATIENCE_SECONDS = 2


class WarrenError(RuntimeError):
    """`warren` could not be started, refused the scenario, or has stopped."""


def start(arguments: Sequence[str], errors: IO[bytes]) -> "subprocess.Popen[bytes]":
    program, *words = _command()
    # Windows finds warren.cmd only by its whole name.
    path = shutil.which(program) or program
    if path.lower().endswith((".cmd", ".bat")) and re.search(r"[&|<>^%\r\n]", "".join(arguments)):
        remedy = "Set WARREN to `node` and the path of Warren's main.js."
        raise WarrenError(f"{path} would take & | < > ^ or % in an argument for a part of its command. {remedy}")
    try:
        # In a group of its own it is spared the Ctrl-C that stops a notebook's cell, and can be ended whole.
        return subprocess.Popen(
            [path, *words, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
    except OSError as error:
        remedy = "Put `warren` on the PATH, or set WARREN to the command that runs it."
        raise WarrenError(f"Cannot run {shlex.join([program, *words])}: {error.strerror}. {remedy}") from error


def end(process: "subprocess.Popen[bytes]", errors: IO[bytes], owner: int) -> None:
    """`owner` is the id of the process that started it. A forked child only lets go of its copies of the pipes."""
    is_owner = os.getpid() == owner
    if is_owner:
        # Closing the pipe is not enough while a forked child holds it open.
        with contextlib.suppress(OSError):
            cast(IO[bytes], process.stdin).write(b"Q")
    for stream in (process.stdin, process.stdout, errors):
        with contextlib.suppress(OSError):
            cast(IO[bytes], stream).close()
    if not is_owner:
        return
    try:
        process.wait(PATIENCE_SECONDS)
    except subprocess.TimeoutExpired:
        _kill_tree(process.pid)
        process.wait()


def _command() -> list[str]:
    words = shlex.shlex(os.environ.get("WARREN", ""), posix=True)
    words.whitespace_split = True
    words.commenters = ""
    if sys.platform == "win32":
        # A backslash and an apostrophe are parts of a path there.
        words.escape = ""
        words.quotes = '"'
    try:
        return list(words) or ["warren"]
    except ValueError as error:
        raise WarrenError(f"Cannot read the command in WARREN: {error}.") from None


def _kill_tree(pid: int) -> None:
    """WARREN may name a wrapper, with the real process below it."""
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(pid)], capture_output=True, check=False)
    else:
        os.killpg(pid, signal.SIGKILL)
