"""Maps the optimiser's vectors to tuning files."""

import difflib
import subprocess
from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import NDArray

from . import TuneError

Vector = NDArray[np.float64]

# So that a key which starts at zero, or a small whole number, moves too.
LEAST_SCALE_OF_RANGE = 0.02
LEAST_WHOLE_SCALE = 2


class Key(msgspec.Struct):
    key: str
    value: float
    min: float
    max: float
    whole: bool
    human_limit: bool

    def is_named_by(self, name: str) -> bool:
        return self.key == name or self.key.startswith(f"{name}.")

    @property
    def scale(self) -> float:
        """What a step of 1 adds. Ranges say what is safe, and most are far wider than what is sensible."""
        width = self.max - self.min
        return max(min(abs(self.value), width), LEAST_SCALE_OF_RANGE * width, LEAST_WHOLE_SCALE * self.whole)

    def moved_by(self, steps: float) -> float:
        if not steps:
            return self.value
        value = self.value + steps * self.scale
        return min(max(round(value) if self.whole else float(f"{value:.3g}"), self.min), self.max)


class Listing(msgspec.Struct):
    keys: list[Key]
    unknown_keys: list[str]


def list_keys(ringer: Path, tuning: Path | None) -> list[Key]:
    command = [str(ringer.absolute()), "tuning", "--json", *([str(tuning.absolute())] if tuning else [])]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        raise TuneError(done.stderr.strip() or f"{ringer} failed")
    try:
        listing = msgspec.json.decode(done.stdout, type=Listing)
    except msgspec.DecodeError as error:
        raise TuneError(f"{ringer} did not list the keys: {error}") from error
    if listing.unknown_keys:
        raise TuneError(done.stderr.strip())
    return listing.keys


def choose_keys(keys: list[Key], names: list[str]) -> list[Key]:
    """Those that these keys and tables name, or else all; but never a human limit."""
    for name in names:
        named = [key for key in keys if key.is_named_by(name)]
        if not named:
            known = {key.key for key in keys} | {key.key.rpartition(".")[0] for key in keys}
            guesses = "".join(f"; did you mean {guess}?" for guess in difflib.get_close_matches(name, known, n=1))
            raise TuneError(f"the tuning has no key or table {name!r}{guesses}")
        if all(key.human_limit for key in named):
            raise TuneError(f"{name} is a human limit, which is never optimised")
    free = [key for key in keys if not key.human_limit and key.min < key.max]
    return [key for key in free if not names or any(map(key.is_named_by, names))]


class SearchSpace:
    """One coordinate for each chosen key. The origin is the starting tuning, and a unit is the key's scale."""

    def __init__(self, ringer: Path, start: Path | None, names: list[str]) -> None:
        self._defaults = {key.key: key.value for key in list_keys(ringer, None)}
        self._all_keys = list_keys(ringer, start)
        self.keys = choose_keys(self._all_keys, names)
        self.bounds = np.array([[(end - key.value) / key.scale for end in (key.min, key.max)] for key in self.keys])
        self.start = self.tuning(np.zeros(len(self.keys)))

    def tuning(self, point: Vector) -> str:
        """The text of a file, with only the keys that differ from the defaults."""
        moved = {key.key: key.moved_by(float(steps)) for key, steps in zip(self.keys, point, strict=True)}
        tables: dict[str, str] = {}
        for key in self._all_keys:
            value = moved.get(key.key, key.value)
            if value != self._defaults[key.key]:
                table, _, name = key.key.rpartition(".")
                tables[table] = tables.get(table, "") + f"{name} = {int(value) if key.whole else value}\n"
        return "\n".join(f"[{table}]\n{lines}" for table, lines in tables.items())
