"""Which matches a tuning plays, and what their results are worth."""

import itertools
import random
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

import msgspec

SIDES = ("first", "second")
# A point of accuracy over a limit costs this many points of share.
PENALTY = 5
# Added to the shots, so that a few lucky ones cost little.
PRIOR_SHOTS = 50

Score = Annotated[float, msgspec.Meta(ge=0)]
Count = Annotated[int, msgspec.Meta(ge=0)]


@dataclass(frozen=True)
class Rival:
    name: str
    # The text of a tuning file. Without one, the match command knows the rival by its name.
    tuning: str | None = None


@dataclass(frozen=True)
class Pair:
    """Two matches, one from each side."""

    mode: str
    map: str
    rival: Rival
    seed: int


class Result(msgspec.Struct):
    """What a match command prints."""

    score: Score
    rival_score: Score
    # Hits and shots, by weapon.
    accuracy: dict[str, tuple[Count, Count]] = {}

    @property
    def share(self) -> float:
        total = self.score + self.rival_score
        return self.score / total if total else 0.5


def draw_pairs(
    rng: random.Random, count: int, maps: dict[str, list[str]], rivals: Sequence[Sequence[Rival]]
) -> list[Pair]:
    """Each mode meets each group of rivals equally often, as nearly as `count` allows, and takes its maps in turn."""
    meetings = list(itertools.product(maps, rivals))
    rng.shuffle(meetings)
    turns = {mode: itertools.cycle(rng.sample(names, len(names))) for mode, names in maps.items()}
    return [
        Pair(mode, next(turns[mode]), rng.choice(group), rng.randrange(1, 2**31))
        for mode, group in itertools.islice(itertools.cycle(meetings), count)
    ]


def mean_share(results: Sequence[Result]) -> float:
    return statistics.fmean(result.share for result in results)


def hits_and_shots(results: Sequence[Result], weapon: str) -> tuple[int, int]:
    counts = [result.accuracy.get(weapon, (0, 0)) for result in results]
    return sum(hits for hits, _ in counts), sum(shots for _, shots in counts)


def penalty(results: Sequence[Result], accuracy_limits: dict[str, float]) -> float:
    excess = 0.0
    for weapon, limit in accuracy_limits.items():
        hits, shots = hits_and_shots(results, weapon)
        excess += max(0, hits - limit * shots) / (shots + PRIOR_SHOTS)
    return PENALTY * excess
