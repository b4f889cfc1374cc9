"""Runs the optimiser as a user does, on a game whose best tuning is known. `make test-tune` runs these."""

import os
import re
import select
import signal
import subprocess
import sys
import time
import tomllib
from collections import defaultdict
from pathlib import Path

import msgspec
import numpy as np
import pytest

from tune.matches import Result
from tune.plan import read_plan
from tune.report import row
from tune.space import SearchSpace, list_keys

RINGER = Path(os.environ["RINGER"]).absolute()
KEYS = list_keys(RINGER, None)
# Any key will do that has room to move.
KEY = next(key for key in KEYS if not (key.human_limit or key.whole) and 0 < 4 * key.value <= key.max)
TABLE, _, NAME = KEY.key.rpartition(".")
HUMAN_LIMIT = next(key for key in KEYS if key.human_limit and key.value < key.max)
START = 1.5 * KEY.value
BEST = 2.5 * KEY.value
GAME = Path(__file__).with_name("known_game.sh")


class Run:
    def __init__(self, folder: Path, limit: float = 2 * BEST, **settings: str) -> None:
        folder.mkdir(exist_ok=True)
        self.folder = folder
        self.log = folder / "log"
        self.log.touch()
        plan = {
            "command": f'"{GAME} {folder} {NAME} {BEST} {limit}"',
            "keys": f'["{KEY.key}"]',
            "rivals": '["stock"]',
            "accuracy_limits": "{ railgun = 0.6 }",
            "modes": '{ duel = { maps = ["a", "it\'s b"], held_out = ["unseen"] }, ctf = { maps = ["c"] } }',
            "generations": "3",
            "population": "4",
            "pairs": "2",
            "report_pairs": "4",
        }
        (folder / "plan.toml").write_text("".join(f"{name} = {value}\n" for name, value in (plan | settings).items()))
        (folder / "start.toml").write_text(f"{KEY.key} = {START}\n")
        self.command = [sys.executable, "-m", "tune", f"{folder}/plan.toml", "--ringer", str(RINGER)]
        self.command += ["--folder", str(folder), "--start", f"{folder}/start.toml", "--modes", "duel"]

    def finish(self, *arguments: str) -> str:
        return subprocess.run([*self.command, *arguments], stdout=subprocess.PIPE, text=True, check=True).stdout

    def fail(self, *arguments: str) -> str:
        done = subprocess.run([*self.command, *arguments], capture_output=True, text=True, check=False)
        assert done.returncode
        assert "Traceback" not in done.stderr
        return done.stderr

    def stall(self, at_match: int) -> tuple[subprocess.Popen[bytes], int]:
        """Starts the run, and gives its process and that of the match which never ends."""
        process = subprocess.Popen([*self.command, "--jobs", "1"], env=os.environ | {"STALL_AT": str(at_match)})
        stalled = self.folder / "log.stalled"
        journal = self.folder / "matches.jsonl"
        while not (stalled.exists() and stalled.read_text() and journal.read_text().count("\n") == at_match - 1):
            assert process.poll() is None
            time.sleep(0.01)
        return process, int(stalled.read_text())

    def best(self) -> float:
        return float(tomllib.loads((self.folder / "best.toml").read_text())[TABLE][NAME])

    def matches(self) -> list[str]:
        return self.log.read_text().splitlines()


def test_it_finds_the_best_value_and_reports_the_gain_on_maps_that_were_held_out(tmp_path: Path) -> None:
    run = Run(tmp_path, generations="8", population="6")
    printed = run.finish()
    assert run.best() == pytest.approx(BEST, rel=0.05)
    assert "generation 8 of 8" in printed
    gain, error = map(float, re.findall(r"^all .* (\S+) ± (\S+)$", printed, re.MULTILINE)[0])
    assert gain > 3 * error > 0

    in_report = 2 * 2 * 4
    searched, reported = run.matches()[:-in_report], run.matches()[-in_report:]
    assert all(" unseen " in match for match in reported)
    assert not any(" unseen " in match or " ctf " in match for match in searched)
    candidates = defaultdict(set)
    for match in searched:
        candidate, rest = match.split(" ", 1)
        pair, side = rest.rsplit(" ", 1)
        candidates[pair].add((candidate, side))
    assert len(candidates) == 8 * 2
    for played in candidates.values():
        assert played == {(candidate, side) for candidate, _ in played for side in ("first", "second")}
    # The two pairs of a generation have the same candidates.
    assert len({frozenset(played) for played in candidates.values()}) <= 8
    rivals = {match.split()[1] for match in searched}
    assert "stock" in rivals
    assert len(rivals & {match.split()[0] for match in searched}) > 1, "the league took in no past winners"


def test_a_tuning_that_aims_too_well_loses(tmp_path: Path) -> None:
    limit = 2 * KEY.value
    run = Run(tmp_path, limit, generations="8", population="6", pairs="1")
    run.finish()
    assert run.best() == pytest.approx(limit, rel=0.08)


def test_a_killed_run_goes_on_as_if_it_had_never_stopped(tmp_path: Path) -> None:
    whole, killed = Run(tmp_path / "whole"), Run(tmp_path / "killed")
    whole.finish("--runner", "cd / && tac | sh")
    process, match = killed.stall(at_match=22)
    assert "another run is using" in killed.fail()
    process.kill()
    process.wait()
    os.killpg(os.getpgid(match), signal.SIGTERM)
    with (killed.folder / "matches.jsonl").open("a") as journal:
        journal.write('["half a li')
    assert "21 already played" in killed.finish()
    killed.finish()
    assert sorted(killed.matches()) == sorted(whole.matches())
    for name in ("best.toml", "report.txt"):
        assert (killed.folder / name).read_text() == (whole.folder / name).read_text()


def test_stopping_a_run_ends_its_matches(tmp_path: Path) -> None:
    process, match = Run(tmp_path).stall(at_match=2)
    ended = os.pidfd_open(match)
    process.terminate()
    assert process.wait(timeout=20)
    assert select.select([ended], [], [], 20)[0]


def test_results_from_other_rules_are_not_mixed_in(tmp_path: Path) -> None:
    rules = tmp_path / "rules.sh"
    rules.write_text("""echo '{"score": 0, "rival_score": 0}'""")
    run = Run(tmp_path, command=f'"sh {rules}"', generations="1")
    assert "50.0%" in run.finish()
    rules.write_text("true")
    assert "rules.sh has changed" in run.fail()


def test_any_point_is_a_valid_tuning_with_the_same_human_limits(tmp_path: Path) -> None:
    file = tmp_path / "tuning.toml"
    file.write_text(f"{HUMAN_LIMIT.key} = {HUMAN_LIMIT.max:g}\n")
    limits = [key for key in list_keys(RINGER, file) if key.human_limit]
    space = SearchSpace(RINGER, file, [])
    assert space.start.count("=") == 1
    for point in (*space.bounds.T, np.random.default_rng(1).normal(size=len(space.keys))):
        file.write_text(space.tuning(point))
        keys = list_keys(RINGER, file)
        assert [key for key in keys if key.human_limit] == limits
        assert sum(key != default for key, default in zip(keys, KEYS, strict=True)) > len(space.keys) / 2


def test_all_keys_can_be_searched_at_once(tmp_path: Path) -> None:
    Run(tmp_path, keys="[]", generations="1", pairs="1", report_pairs="2").finish()
    assert len(tomllib.loads((tmp_path / "best.toml").read_text())) > 10


def test_the_error_is_that_of_paired_differences() -> None:
    assert row("all", [(0.2, 0.3), (0.6, 0.9)]).split() == ["all", "4", "40.0%", "60.0%", "+20.0", "±", "10.0"]


@pytest.mark.parametrize(
    ("settings", "arguments", "words"),
    [
        ({}, ["--keys", f"{TABLE}x"], f"did you mean {TABLE}?"),
        ({}, ["--keys", HUMAN_LIMIT.key], "is a human limit"),
        ({}, ["--modes", "golf"], "no mode 'golf', only duel, ctf"),
        ({}, ["--start", "missing.toml"], "missing.toml"),
        ({}, ["--start", "Cargo.toml"], "Cargo.toml"),
        ({}, ["--generations", "0"], "$.generations"),
        ({}, ["--runner", "true"], "16 matches unplayed"),
        ({"populace": "4"}, [], "unknown field `populace`"),
        ({"modes": '{ duel = { maps = ["a"], held_out = ["a"] } }'}, [], "a is both tuned on and held out"),
        ({"command": '"false"'}, [], "failed, with status 1: duel on "),
        ({"command": '"echo hello"'}, [], "is not a result"),
    ],
)
def test_bad_input_is_named(tmp_path: Path, settings: dict[str, str], arguments: list[str], words: str) -> None:
    assert words in Run(tmp_path, 2 * BEST, **settings).fail(*arguments)
    assert not (tmp_path / "best.toml").exists()


def test_the_squad_game_is_a_match_command(tmp_path: Path) -> None:
    def play(side: str) -> Result:
        options = f"--tuning {tuning} --rival {tuning} --mode zones --map depot --seed 1 --side {side} --minutes 1"
        printed = subprocess.check_output(f"{command} {options}", shell=True)
        return msgspec.json.decode(printed, type=Result)

    command = read_plan(Path("tools/tune/plans/squads.toml"), None, None, None).command
    tuning = tmp_path / "tuning.toml"
    tuning.touch()
    first, second = play("first"), play("second")
    assert first.score + first.rival_score > 0
    assert (first.score, first.rival_score) == (second.rival_score, second.score)


def test_the_servers_plan_holds_maps_out_of_every_mode() -> None:
    modes = read_plan(Path("tools/tune/plans/openarena.toml"), None, None, None).modes.values()
    tuned_on = {name for mode in modes for name in mode.maps}
    assert all(mode.held_out and tuned_on.isdisjoint(mode.held_out) for mode in modes)
