"""The results of finished matches, on disk. They are all the state that a run has."""

import fcntl
import hashlib
import json
from pathlib import Path

import msgspec

from . import TuneError
from .matches import Result


def check_unchanged(record: Path, files: list[Path]) -> None:
    """Results from two builds of a game, or two sets of rules, must not be mixed."""
    now = {str(file): hashlib.sha256(file.read_bytes()).hexdigest() for file in files}
    try:
        before = msgspec.json.decode(record.read_bytes(), type=dict[str, str]) if record.exists() else {}
    except msgspec.DecodeError as error:
        raise TuneError(f"{record} is damaged: {error}") from error
    for file, digest in now.items():
        if before.get(file, digest) != digest:
            raise TuneError(f"{file} has changed since the run in {record.parent} began; choose another --folder")
    record.with_suffix(".new").write_text(json.dumps(before | now, indent=2))
    record.with_suffix(".new").replace(record)


class Journal:
    """A file of one line for each match: its job's hash, and its result."""

    def __init__(self, folder: Path, game_files: list[Path]) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        path = folder / "matches.jsonl"
        self._file = path.open("a+b", buffering=0)
        try:
            fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError as error:
            raise TuneError(f"another run is using {folder}") from error
        *lines, unfinished = path.read_bytes().split(b"\n")
        try:
            self._results = dict(msgspec.json.decode(line, type=tuple[str, Result]) for line in lines)
        except msgspec.DecodeError as error:
            raise TuneError(f"{path} is damaged: {error}") from error
        self._file.truncate(path.stat().st_size - len(unfinished))
        if not lines:
            (folder / "files.json").unlink(missing_ok=True)
        check_unchanged(folder / "files.json", game_files)

    def __len__(self) -> int:
        return len(self._results)

    def __contains__(self, job: str) -> bool:
        return job in self._results

    def __getitem__(self, job: str) -> Result:
        return self._results[job]

    def add(self, job: str, result: Result) -> None:
        self._file.write(msgspec.json.encode((job, result)) + b"\n")
        self._results[job] = result
