#!/usr/bin/env python3
"""Tries the regression check on a scratch clone of this repository's last commit.

It builds the clone once unchanged and once for each planted change, and writes a baseline of the
core suite. It checks the engine that each change touches, then all of the unchanged build many
times with one core kept busy.
It prints a Markdown table, and exits 1 if a fault was missed or a harmless change raised an alarm.
"""

import argparse
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[2]
MINIMAL = "custom_engine/include/physbench/minimal.hpp"
BOX2D = "adapters/engines/box2d/"
CHIPMUNK = "adapters/engines/chipmunk/world.cpp"
UNCHANGED = "unchanged"
REGRESSION = 1


@dataclass(frozen=True)
class Change:
    """Replaces `old` with `new` in one file; with no `old`, deletes the file."""

    name: str
    engine: str
    file: str
    old: str = ""
    new: str = ""
    harmless: bool = False

    @property
    def folder(self) -> str:
        return f"{self.engine} {self.name}"


def changes() -> list[Change]:
    clamp = "dt = clamp_dt(dt, world.options);"
    # Two instructions a turn, which with GCC 12 comes to 2% of a step of stress_1000.
    idle = 'for (long n = std::ssize(world.bodies), i = n * n / 9; i > 0; --i) asm volatile("");'
    iterations = 'count_of(settings, "iterations")'
    step = "world_.Step(substep, velocity_iterations_, position_iterations_);"
    chipmunk_gravity = "cpSpaceSetGravity(space_, to_engine(world.gravity));"
    tuned_gravity = "tuning.gravity = narrow(sim.settings.gravity);"
    return [
        Change("2% slower step", "minimal", MINIMAL, clamp, clamp + idle),
        Change("halved iterations", "chipmunk", CHIPMUNK, iterations, iterations + " / 2"),
        Change(
            "halved velocity iterations",
            "box2d",
            BOX2D + "world.cpp",
            step,
            step.replace("velocity_iterations_", "velocity_iterations_ / 2"),
        ),
        Change(
            "restitution ignored",
            "box2d",
            BOX2D + "translation.cpp",
            "narrow(shape.restitution)",
            "0",
        ),
        Change(
            "continuous collision off",
            "box2d",
            BOX2D + "world.cpp",
            'flag_of(settings, "continuous")',
            "false",
        ),
        Change("a crash", "box2d", BOX2D + "world.cpp", step, step + " __builtin_trap();"),
        Change("a deleted scene", "minimal", "scenarios/scenes/core/stacking_tower.toml"),
        Change(
            "reordered arithmetic",
            "minimal",
            MINIMAL,
            "between / distance",
            "between * (Real(1) / distance)",
            harmless=True,
        ),
        Change(
            "gravity off by its last bit",
            "box2d",
            BOX2D + "world.cpp",
            "world_(to_engine(world.gravity))",
            "world_((1 + 0x1p-23F) * to_engine(world.gravity))",
            harmless=True,
        ),
        Change(
            "gravity off by its last bit",
            "chipmunk",
            CHIPMUNK,
            chipmunk_gravity,
            "cpSpaceSetGravity(space_, cpvmult(to_engine(world.gravity), 1 + 0x1p-52));",
            harmless=True,
        ),
        Change(
            "gravity off by its last bit",
            "tuned",
            "custom_engine/tuned/step.cpp",
            tuned_gravity,
            tuned_gravity + " tuning.gravity.y *= 1 + 0x1p-23F;",
            harmless=True,
        ),
    ]


@dataclass(frozen=True)
class Verdict:
    exit_code: int
    seconds: float
    failures: list[str]  # The worst first.
    hashes_changed: int


@contextmanager
def planted(clone: Path, change: Change) -> Iterator[None]:
    path = clone / change.file
    original = path.read_text()
    if not change.old:
        path.unlink()
    elif original.count(change.old) == 1:
        path.write_text(original.replace(change.old, change.new))
    else:
        sys.exit(f"{change.file} no longer has exactly one `{change.old}`; update this script")
    try:
        yield
    finally:
        path.write_text(original)


def build_all(folder: Path) -> None:
    """Leaves a copy of the programs in a folder of its own for each change."""
    clone = folder / "clone"

    def run(*command: str) -> None:
        subprocess.run(command, cwd=clone, check=True, stdout=sys.stderr)

    def build(name: str) -> None:
        run("cmake", "--build", "build/release", "--target", "physbench")
        for part in ("bin", "libexec"):
            shutil.rmtree(folder / name / part, ignore_errors=True)
            shutil.copytree(clone / "build/release" / part, folder / name / part, symlinks=True)

    if not clone.exists():
        subprocess.run(["git", "clone", "--quiet", str(ROOT), str(clone)], check=True)
    run("cmake", "--preset", "release")
    build(UNCHANGED)
    for change in changes():
        with planted(clone, change):
            build(change.folder)


def check(folder: Path, build: str, *arguments: str) -> Verdict:
    command = [f"{build}/bin/physbench", "check", "--baseline", "baseline.json", *arguments]
    start = time.monotonic()
    done = subprocess.run(
        [*command, "--format", "junit"], cwd=folder, stdout=subprocess.PIPE, text=True, check=False
    )
    if not done.stdout:
        sys.exit(f"check ended with exit code {done.returncode} and no report")
    failures = [
        f"{case.get('name')}: {failure.get('message')}"
        for case in ElementTree.fromstring(done.stdout).iter("testcase")
        for failure in case.iter("failure")
    ]
    changed = done.stdout.count("state hash changed")
    verdict = Verdict(done.returncode, time.monotonic() - start, failures, changed)
    print(build, verdict, file=sys.stderr)
    return verdict


@contextmanager
def busy_core() -> Iterator[None]:
    spinner = subprocess.Popen([sys.executable, "-c", "while True: pass"])
    try:
        yield
    finally:
        spinner.kill()
        spinner.wait()


def report(name: str, engine: str, outcome: str, right: bool) -> bool:
    print(f"| {name} | {engine} | {outcome} | {'yes' if right else '**no**'} |", flush=True)
    return right


def try_unchanged(folder: Path, runs: int) -> bool:
    verdicts, loads = [], []
    for _ in range(runs):
        verdicts.append(check(folder, UNCHANGED))
        loads.append(os.getloadavg()[0])
    alarms = sum(verdict.exit_code != 0 for verdict in verdicts)
    seconds = sorted(verdict.seconds for verdict in verdicts)
    outcome = (
        f"{alarms} alarms; {seconds[0]:.0f} to {seconds[-1]:.0f} s a run, "
        f"load average {min(loads):.1f} to {max(loads):.1f}"
    )
    return report(f"none, {runs} runs", "all", outcome, alarms == 0)


def try_change(folder: Path, change: Change) -> bool:
    verdict = check(folder, change.folder, "--engine", change.engine)
    outcome = f"exit {verdict.exit_code}"
    if verdict.failures:
        outcome += f", {len(verdict.failures)} failing; worst: {verdict.failures[0]}"
    if not change.harmless:
        return report(change.name, change.engine, outcome, verdict.exit_code == REGRESSION)
    # A change that alters no trajectory would prove nothing.
    outcome += f"; state hash changed in {verdict.hashes_changed} rows"
    right = verdict.exit_code == 0 and verdict.hashes_changed > 0
    return report(change.name, change.engine, outcome, right)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for scratch; what it holds is used again")
    parser.add_argument("--build-only", action="store_true", help="stop before the checks")
    parser.add_argument("--runs", type=int, default=20, help="of the unchanged build")
    parser.add_argument("--only-unchanged", action="store_true", help="try no planted change")
    parser.add_argument("--already-busy", action="store_true", help="start no busy loop")
    options = parser.parse_args()

    folder = options.folder.resolve()
    if not (folder / changes()[-1].folder).exists():
        build_all(folder)
    if options.build_only:
        return 0
    if not (folder / "baseline.json").exists():
        check(folder, UNCHANGED, "--update")

    print("| Change | Engine | Outcome | As it should be |\n|---|---|---|---|", flush=True)
    right = [] if options.only_unchanged else [try_change(folder, each) for each in changes()]
    if options.runs > 0:
        with nullcontext() if options.already_busy else busy_core():
            right.append(try_unchanged(folder, options.runs))
    return 0 if all(right) else 1


if __name__ == "__main__":
    sys.exit(main())
