"""Turns matches into lines of shell, and has a job runner such as xargs or GNU parallel run them."""

import contextlib
import hashlib
import os
import shlex
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence

import msgspec
from tqdm import tqdm

from . import TuneError
from .journal import Journal
from .matches import SIDES, Pair, Result


class Job:
    """One match. Its line carries its tunings and prints its result, so machines need share no folder."""

    def __init__(self, command: str, tuning: str, pair: Pair, side: str) -> None:
        self.title = f"{pair.mode} on {pair.map} against {pair.rival.name}, seed {pair.seed}, side {side}"
        files = {"tuning": tuning}
        rival = shlex.quote(pair.rival.name)
        if pair.rival.tuning is not None:
            files["rival"] = pair.rival.tuning
            rival = '"$folder/rival.toml"'
        options = shlex.join(["--mode", pair.mode, "--map", pair.map, "--seed", str(pair.seed), "--side", side])
        steps = [
            "folder=$(mktemp -d)",
            """trap 'rm -r "$folder"' EXIT""",
            # At this status xargs starts no more, so it does not play on for a run that has been killed.
            "trap 'exit 255' TERM PIPE",
            *(
                rf"""printf '%s\n' {shlex.join(text.splitlines())} >"$folder/{name}.toml" """
                for name, text in files.items()
            ),
            f'output=$({command} --tuning "$folder/tuning.toml" --rival {rival} {options} </dev/null)',
        ]
        play = " && ".join(steps)
        self.id = hashlib.sha256(play.encode()).hexdigest()[:20]
        self.line = rf"""({play}; printf '%s\n' "{self.id} $? $(printf '%s\n' "$output" | tail -n 1)")"""

    def read_result(self, answer: str) -> Result:
        status, _, output = answer.partition(" ")
        if status != "0":
            raise TuneError(f"the match command failed, with status {status}: {self.title}")
        try:
            return msgspec.json.decode(output, type=Result)
        except msgspec.DecodeError as error:
            raise TuneError(f"the match command's last line, {output[:200]!r}, is not a result: {error}") from error


@contextlib.contextmanager
def run_lines(runner: str, lines: list[str]) -> Iterator[Iterator[str]]:
    """Gives the lines that the runner prints. Leaving early ends it, and the matches that it has begun."""
    with tempfile.TemporaryFile("w+") as jobs:
        jobs.writelines(f"{line}\n" for line in lines)
        jobs.seek(0)
        with subprocess.Popen(
            runner, shell=True, stdin=jobs, stdout=subprocess.PIPE, start_new_session=True
        ) as process:
            assert process.stdout
            try:
                yield (line.decode(errors="replace").strip() for line in process.stdout)
            except BaseException:
                with contextlib.suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGTERM)
                raise


class Runner:
    def __init__(self, command: str, runner: str, journal: Journal) -> None:
        self._command = command
        self._runner = runner
        self._journal = journal

    def play(self, title: str, tunings: Sequence[str], pairs: Sequence[Pair]) -> list[list[Result]]:
        """Each tuning's results, two for each pair. Only the matches that the journal lacks are played."""
        jobs = [[Job(self._command, tuning, pair, side) for pair in pairs for side in SIDES] for tuning in tunings]
        unique = {job.id: job for row in jobs for job in row}
        if waiting := {job.id: job for job in unique.values() if job.id not in self._journal}:
            played = len(unique) - len(waiting)
            with tqdm(desc=title, total=len(unique), initial=played, unit="match", leave=False, disable=None) as bar:
                for job, result in self._run(waiting):
                    self._journal.add(job.id, result)
                    bar.update()
        return [[self._journal[job.id] for job in row] for row in jobs]

    def _run(self, waiting: dict[str, Job]) -> Iterator[tuple[Job, Result]]:
        with run_lines(self._runner, [job.line for job in waiting.values()]) as lines:
            for line in lines:
                job_id, _, answer = line.partition(" ")
                if job := waiting.pop(job_id, None):
                    yield job, job.read_result(answer)
                else:
                    tqdm.write(line, file=sys.stderr)
        if waiting:
            raise TuneError(f"the runner ended with {len(waiting)} matches unplayed: {self._runner}")
