"""The plan file: which game is played, against whom and where, and how long the search is."""

import shlex
import tomllib
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta

from . import TuneError

# A job is one line, so nothing in it may hold a line break.
Line = Annotated[str, Meta(pattern=r"\A[^\n\x00]+\Z")]
Share = Annotated[float, Meta(gt=0, le=1)]


class Mode(msgspec.Struct, forbid_unknown_fields=True):
    maps: Annotated[list[Line], Meta(min_length=1)]
    held_out: list[Line] = []

    def __post_init__(self) -> None:
        if both := set(self.maps) & set(self.held_out):
            raise ValueError(f"{min(both)} is both tuned on and held out")


class Plan(msgspec.Struct, forbid_unknown_fields=True):
    command: Line
    modes: Annotated[dict[Line, Mode], Meta(min_length=1)]
    rivals: list[Line] = []
    keys: list[str] = []
    accuracy_limits: dict[str, Share] = {}
    generations: Annotated[int, Meta(ge=1, le=10_000)] = 30
    population: Annotated[int, Meta(ge=4, le=1000)] = 12
    pairs: Annotated[int, Meta(ge=1, le=1000)] = 9
    report_pairs: Annotated[int, Meta(ge=2, le=10_000)] = 54
    league: Annotated[int, Meta(ge=0, le=1000)] = 4
    step: Share = 0.3
    seed: Annotated[int, Meta(ge=0, lt=2**32)] = 1

    def __post_init__(self) -> None:
        try:
            shlex.split(self.command)
        except ValueError as error:
            raise ValueError(f"command: {error}") from error


def read_plan(path: Path, keys: list[str] | None, modes: list[str] | None, generations: int | None) -> Plan:
    """The file's plan, with whatever the command line gives in its place."""
    overrides = {name: value for name, value in (("keys", keys), ("generations", generations)) if value is not None}
    try:
        plan = msgspec.convert(tomllib.loads(path.read_text()) | overrides, Plan)
    except (tomllib.TOMLDecodeError, UnicodeDecodeError, msgspec.ValidationError) as error:
        raise TuneError(f"{path}: {error}") from error
    if modes:
        if unknown := set(modes) - set(plan.modes):
            raise TuneError(f"{path} has no mode {min(unknown)!r}, only {', '.join(plan.modes)}")
        plan.modes = {name: mode for name, mode in plan.modes.items() if name in modes}
    return plan
