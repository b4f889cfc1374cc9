"""The command line."""

import argparse
import os
import shlex
import signal
import sys
from pathlib import Path

from . import TuneError
from .journal import Journal
from .plan import read_plan
from .report import report
from .runner import Runner
from .search import search
from .space import SearchSpace


def parse_arguments() -> argparse.Namespace:
    def names(text: str) -> list[str]:
        return text.split(",")

    parser = argparse.ArgumentParser(prog="tune", description="Optimises a tuning by self-play.")
    add = parser.add_argument
    add("plan", type=Path, help="a TOML file that names the match command, the rivals and the maps")
    add("--keys", type=names, help="keys or tables to optimise, with commas between, in place of the plan's")
    add("--modes", type=names, help="which of the plan's modes to play, with commas between (default: all)")
    add("--generations", type=int, help="in place of the plan's")
    add("--start", type=Path, help="a tuning file to start from (default: the default tuning)")
    add("--folder", type=Path, help="where results are kept (default: target/tune/ and the plan's name)")
    add("--jobs", type=int, default=os.cpu_count() or 1, help="matches at once (default: one for each processor)")
    add("--runner", help="a shell command that runs each line of its input, in place of xargs and --jobs")
    add("--ringer", type=Path, default=Path("target/release/ringer"), help="the tool, which lists the keys")
    arguments = parser.parse_args()
    if arguments.jobs < 1:
        parser.error("--jobs must be at least 1")
    return arguments


def tune(arguments: argparse.Namespace) -> None:
    plan = read_plan(arguments.plan, keys=arguments.keys, modes=arguments.modes, generations=arguments.generations)
    space = SearchSpace(arguments.ringer, arguments.start, plan.keys)
    folder = arguments.folder or Path("target/tune") / arguments.plan.stem
    named_files = [Path(word) for word in shlex.split(plan.command) + plan.rivals if os.path.isfile(word)]
    journal = Journal(folder, [arguments.ringer, *named_files])
    runner = Runner(plan.command, arguments.runner or rf"xargs -d '\n' -n 1 -P {arguments.jobs} sh -c", journal)
    best_file = folder / "best.toml"

    matches = 2 * plan.pairs * plan.population
    print(f"keys: {len(space.keys)}; {matches} matches a generation; {len(journal)} already played")
    best = space.start
    for best in search(plan, space, runner):
        best_file.with_suffix(".new").write_text(best)
        best_file.with_suffix(".new").replace(best_file)
    text = report(plan, space.start, best, runner)
    (folder / "report.txt").write_text(text)
    print(f"\n{text}\nThe tuning is in {best_file}")


def main() -> None:
    arguments = parse_arguments()
    for stop in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop, signal.default_int_handler)
    try:
        tune(arguments)
    except (TuneError, OSError) as error:
        sys.exit(f"tune: {error}")
    except KeyboardInterrupt:
        sys.exit("tune: stopped; the same command goes on from here")


if __name__ == "__main__":
    main()
