"""CMA-ES against a league. It is seeded, so a run that starts again asks for the matches that the journal has."""

import random
import statistics
from collections.abc import Iterator

import numpy as np
from cmaes import CMA, SepCMA

from .matches import Rival, draw_pairs, mean_share, penalty
from .plan import Plan
from .runner import Runner
from .space import SearchSpace

# With more keys than this, a run is too short to learn how they interact, and learns only a step size for each.
MOST_KEYS_FOR_COVARIANCE = 30


def search(plan: Plan, space: SearchSpace, runner: Runner) -> Iterator[str]:
    """Yields the best tuning after each generation. That is the distribution's mean: a top scorer was partly lucky."""
    strategy = CMA if len(space.keys) <= MOST_KEYS_FOR_COVARIANCE else SepCMA
    optimiser = strategy(
        mean=np.zeros(len(space.keys)),
        sigma=plan.step,
        bounds=space.bounds,
        seed=plan.seed,
        population_size=plan.population,
    )
    maps = {name: mode.maps for name, mode in plan.modes.items()}
    champions: list[Rival] = []
    for generation in range(1, plan.generations + 1):
        title = f"generation {generation} of {plan.generations}"
        league = [Rival("the start", space.start), *champions[: plan.league]]
        rivals = [league, *([Rival(name)] for name in plan.rivals)]
        pairs = draw_pairs(random.Random(f"{plan.seed} {generation}"), plan.pairs, maps, rivals)
        points = [optimiser.ask() for _ in range(plan.population)]
        tunings = [space.tuning(point) for point in points]
        results = runner.play(title, tunings, pairs)

        shares = [mean_share(each) for each in results]
        penalties = [penalty(each, plan.accuracy_limits) for each in results]
        losses = np.subtract(penalties, shares)
        optimiser.tell(list(zip(points, losses, strict=True)))
        top = int(losses.argmin())
        champions.insert(0, Rival(f"the best of generation {generation}", tunings[top]))
        print(
            f"{title}: mean share {statistics.fmean(shares):.1%}, best {shares[top]:.1%},",
            f"{np.count_nonzero(penalties)} of {plan.population} over an accuracy limit",
            flush=True,
        )
        yield space.tuning(optimiser.mean)
