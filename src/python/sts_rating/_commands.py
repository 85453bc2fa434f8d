"""The program's commands as functions."""

import json
import logging
import os
import subprocess
import tempfile
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from sts_rating._program import PROGRAM, Error

File = str | os.PathLike[str]
Suite = File | Sequence[File]

_log = logging.getLogger("sts_rating")


def _words(name: str, value: object) -> Iterator[str]:
    flag = "--" + name.replace("_", "-")
    if value is True:
        yield flag
    elif isinstance(value, Mapping) and name == "option":
        for key, setting in value.items():
            yield f"{flag}={key}={json.dumps(setting) if isinstance(setting, bool) else setting}"
    elif isinstance(value, Mapping):
        yield f"{flag}={json.dumps(dict(value))}"
    elif isinstance(value, list | tuple):
        for each in value:
            yield from _words(name, each)
    elif value is not None and value is not False:
        yield f"{flag}={value}"


def _execute(words: list[str]) -> tuple[int, bytes, list[str]]:
    """The exit status, stdout, and the lines of stderr, which are logged as they come."""
    lines = []
    with (
        tempfile.TemporaryFile() as output,
        subprocess.Popen(
            [PROGRAM, *words], stdin=subprocess.DEVNULL, stdout=output, stderr=subprocess.PIPE
        ) as process,
    ):
        assert process.stderr
        try:
            for line in process.stderr:
                lines.append(line.decode(errors="replace").rstrip("\n"))
                _log.info("%s", lines[-1])
        except BaseException:
            process.terminate()  # which leaves a run that can be resumed
            process.communicate()
            raise
        status = process.wait()
        output.seek(0)
        return status, output.read(), lines


def _message(status: int, lines: list[str], result: dict[str, Any] | None) -> str:
    for index, line in enumerate(lines):
        if line.startswith("error: "):
            return "\n".join(lines[index:]).removeprefix("error: ")
    if status == 3 and result:
        return "an engine crashed, hung or moved illegally; this error's `result` has the report"
    return lines[-1] if lines and status > 0 else f"sts_rating ended with status {status}"


def call(command: str, arguments: Iterable[object], options: Mapping[str, object]) -> Any:
    """For the public functions: it is at their caller that a warning points."""
    flags = [word for name, value in options.items() for word in _words(name, value)]
    status, output, lines = _execute([command, "--json", *flags, *map(str, arguments)])
    for line in lines:
        if line.startswith("warning: "):
            warnings.warn(line.removeprefix("warning: "), stacklevel=3)
    result = json.loads(output) if output and status >= 0 else None
    if status != 0:
        raise Error(_message(status, lines, result), status, result)
    return result


def run(command: str, /, *arguments: object, **options: object) -> dict[str, Any]:
    """Runs any command that has --json, and returns that JSON.

    An option is named as on the command line, so `max_tokens=50` is `--max-tokens 50`. True gives
    a flag, a list repeats the option, and None or False leaves it out. `arguments` follow the
    options, word for word.
    """
    result: dict[str, Any] = call(command, arguments, options)
    return result


def rate(player: File, suite: Suite | None = None, **options: object) -> dict[str, Any]:
    """Scores a player, named as after -e, and returns the report. For the options, see `run`."""
    defaults = {"file": suite, "no_report_file": not options.get("report_file")}
    result: dict[str, Any] = call("rate", ["-e", player], defaults | options)
    return result


def move(
    player: File, fen: str | None = None, moves: str | Iterable[object] = (), **options: object
) -> dict[str, Any]:
    """A player's move after `moves`, from `fen` or the initial position.

    The result has `uci`, `san` and the `fen` after the move. For the options, see `run`.
    """
    played = moves if isinstance(moves, str) else " ".join(map(str, moves))
    position = {"fen": fen, "moves": played or None}
    result: dict[str, Any] = call("move", ["-e", player], position | options)
    return result
