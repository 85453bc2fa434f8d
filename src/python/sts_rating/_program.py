"""Where the program is, and how it fails."""

from importlib import resources
from typing import Any

PROGRAM = str(resources.files("sts_rating") / "sts_rating")


class Error(Exception):
    """A failure, with the program's message.

    `status` is its exit status. `result` is the JSON that it still gave, such as the report of a
    run that was stopped; or None.
    """

    def __init__(self, message: str, status: int = 2, result: dict[str, Any] | None = None):
        super().__init__(message)
        self.status = status
        self.result = result
