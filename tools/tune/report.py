"""Compares the result with the starting tuning, in matches that the search has not seen."""

import math
import random
import statistics
from collections.abc import Sequence

from .matches import SIDES, Result, Rival, draw_pairs, hits_and_shots, mean_share
from .plan import Plan
from .runner import Runner


def shares_by_pair(results: Sequence[Result]) -> list[float]:
    return [mean_share(results[at : at + len(SIDES)]) for at in range(0, len(results), len(SIDES))]


def row(title: str, shares: Sequence[tuple[float, float]]) -> str:
    """Both tunings played the same pairs, so the error is that of the mean of their differences."""
    gains = [100 * (tuned - start) for start, tuned in shares]
    start, tuned = (statistics.fmean(column) for column in zip(*shares, strict=True))
    error = f" ± {statistics.stdev(gains) / math.sqrt(len(gains)):.1f}" if len(gains) > 1 else ""
    return f"{title:40}{len(SIDES) * len(shares):8}{start:8.1%}{tuned:8.1%}{statistics.fmean(gains):+8.1f}{error}"


def describe_accuracy(results: Sequence[Result], weapon: str, limit: float) -> str:
    hits, shots = hits_and_shots(results, weapon)
    if not shots:
        return "no shots"
    return f"{hits / shots:.1%} of {shots}{' (over the limit)' if hits > limit * shots else ''}"


def report(plan: Plan, start: str, best: str, runner: Runner) -> str:
    maps = {name: mode.held_out or mode.maps for name, mode in plan.modes.items()}
    rivals = [Rival("the start", start), *map(Rival, plan.rivals)]
    pairs = draw_pairs(random.Random(f"{plan.seed} report"), plan.report_pairs, maps, [[rival] for rival in rivals])
    before, after = runner.play("report", [start, best], pairs)
    shares = list(zip(shares_by_pair(before), shares_by_pair(after), strict=True))

    lines = [
        f"{name}: held out {', '.join(mode.held_out)}" if mode.held_out else f"{name}: new seeds, but no map held out"
        for name, mode in plan.modes.items()
    ]
    lines.append(f"{'share of the score':40}{'matches':>8}{'start':>8}{'tuned':>8}{'gain':>8} ± standard error")
    for mode in plan.modes:
        for rival in rivals:
            some = [both for pair, both in zip(pairs, shares, strict=True) if (pair.mode, pair.rival) == (mode, rival)]
            if some:
                lines.append(row(f"{mode} against {rival.name}", some))
    lines.append(row("all", shares))
    for weapon, limit in plan.accuracy_limits.items():
        start_hits, tuned_hits = (describe_accuracy(results, weapon, limit) for results in (before, after))
        lines.append(f"{weapon} hits, at most {limit:.0%}: start {start_hits}, tuned {tuned_hits}")
    return "\n".join(lines) + "\n"
