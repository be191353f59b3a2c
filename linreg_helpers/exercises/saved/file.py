"""The answers file. It is only ever appended to, so several kernels can share it."""

import os
from pathlib import Path
from threading import RLock

from ...language import tr
from .attempts import Answers, Attempt

FILE_NAME = "my-answers.jsonl"
PATIENCE = 2  # seconds to wait for another kernel


class AnswersFile(Answers):
    """An attempt that cannot be written waits in memory, and is tried again at each use."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path = path
        self._written = b""
        self._waiting: list[Attempt] = []
        self._error: OSError | None = None
        self._lock = RLock()

    def of(self, key: str) -> list[Attempt]:
        with self._lock:
            self._synchronise()
            return super().of(key)

    def add(self, attempt: Attempt) -> None:
        with self._lock:
            self._waiting.append(attempt)
            self._synchronise()

    def _synchronise(self) -> None:
        self._error = None
        try:
            self._load()
            if self._waiting:
                self._append()
                self._load()
        except OSError as error:
            self._error = error
            self.attempts = list(dict.fromkeys([*self.attempts, *self._waiting]))

    def _load(self) -> None:
        written = self.path.read_bytes() if self.path.exists() else b""
        if written != self._written:
            self._written = written
            self.read(written.decode("utf-8", "replace"))

    def _append(self) -> None:
        """Under a lock, because on Windows two appends at once can overwrite each other."""
        from filelock import FileLock  # which the Python of an exported page lacks

        lines = "".join(attempt.line() for attempt in self._waiting)
        with FileLock(self.path.with_name(f".{self.path.name}.lock"), timeout=PATIENCE):
            self._load()
            if self._written and not self._written.endswith(b"\n"):  # a line that was cut short
                lines = "\n" + lines
            with self.path.open("ab") as file:
                file.write(lines.encode())
                file.flush()
                os.fsync(file.fileno())
        self._waiting.clear()

    def trouble(self) -> str:
        if self._error is None:
            return ""
        return tr(
            "Your answers are not being saved: {file} cannot be written ({reason}). They are kept "
            "until Python stops. Put that right, then check any answer again to save them all.",
            file=self.path,
            reason=self._error.strerror or tr("another program is writing to it"),
        )
