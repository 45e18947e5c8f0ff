#!/usr/bin/env python3
"""Tries the regression check on a scratch clone of this repository's last commit.

The clone's workers get a few more lines, through which the environment can plant a change inside
any engine, where the harness cannot see it. The script writes baselines of the unchanged engines,
and checks each change against them.
It prints a Markdown table, and exits 1 if a fault was missed or a harmless change raised an alarm.
"""

import argparse
import json
import math
import os
import subprocess
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[2]
PHYSBENCH = "clone/build/release/bin/physbench"
ENGINES = ("box2d", "box2d3", "chipmunk", "tuned")
REGRESSION = 1

PLANTED_CODE = r"""
double planted(const std::string& name, double usual) {
  const char* text = std::getenv(("PLANT_" + name).c_str());
  return text != nullptr ? std::atof(text) : usual;
}
const double time_scale = planted("dt", 1);
const auto leaked_bytes = static_cast<std::size_t>(planted("leak", 0));
const bool crashes = planted("crash", 0) > 0;
long idle_turns = 0;
void idle(long turns) {  // Two instructions a turn.
  for (; turns > 0; --turns) asm volatile("");
}
void plant(Request& request) {
  World& world = request.world;
  world.gravity.y *= planted("gravity", 1);
  for (Body& body : world.bodies) {
    body.mass *= planted("mass", 1);
    body.inertia *= planted("inertia", 1);
    for (Shape& shape : body.shapes) shape.restitution *= planted("restitution", 1);
  }
  for (auto& [key, value] : request.settings) {
    if (auto* number = std::get_if<double>(&value)) *number *= planted(key, 1);
    if (auto* flag = std::get_if<bool>(&value)) *flag = planted(key, *flag) > 0;
  }
  int bodies = 0;
  for (const Body& body : world.bodies) bodies += body.wall ? 0 : 1;
  idle_turns = static_cast<long>(planted("step_" + std::to_string(bodies), 0));
}
void planted_step(WorldHandle& world, double dt) {
  if (crashes) __builtin_trap();
  if (leaked_bytes > 0) static_cast<void>(new std::string(leaked_bytes, 'x'));
  idle(idle_turns);
  world.step(dt * time_scale);
}
"""
EDITS = {
    "/// All that is timed or counted.": PLANTED_CODE,
    "--left) world.step(dt);": "--left) planted_step(world, dt);",
    "handle_->step(segment.dt);": "planted_step(*handle_, segment.dt);",
    "built_ = std::move(request);": "plant(built_ = std::move(request));"
    ' const auto turns = static_cast<long>(planted("build", 0));',
    "handle_ = engine_.build(": "idle(turns), handle_ = engine_.build(",
}


@dataclass(frozen=True)
class Change:
    name: str
    engine: str
    plants: dict[str, float] = field(default_factory=dict)
    selection: tuple[str, ...] = ("gate",)
    slowdown: float = 0  # A share of each row's own instructions, added as an idle loop.


def last_bit(engine: str) -> float:
    return 2.0 ** (-52 if engine == "chipmunk" else -23)


def faults() -> list[Change]:
    core = ("core", "--behavior-only")
    rounding = {"gravity": 1 + last_bit("box2d")}
    return [
        Change("a leak of 500 kB a step", "box2d", {"leak": 500e3}, ("falling_circles",)),
        Change("building 200 times as slow", "box2d", {"build": 5e7}, ("pyramid",)),
        Change("1.5% slower", "box2d", slowdown=0.015),
        Change("5% slower, and gravity's last bit", "box2d", rounding, slowdown=0.05),
        Change("gravity 2% too strong", "box2d", {"gravity": 1.02}, ("gate", "--behavior-only")),
        Change("halved iterations", "chipmunk", {"iterations": 0.5}, core),
        Change("halved velocity iterations", "box2d", {"velocity_iterations": 0.5}, core),
        Change("restitution ignored", "box2d", {"restitution": 0}, core),
        Change("continuous collision off", "box2d", {"continuous": 0}, core),
        Change("a crash", "box2d", {"crash": 1}, core),
    ]


def last_bit_changes(engine: str) -> list[Change]:
    bit = last_bit(engine)
    ways = [("gravity", bit), ("gravity", -bit), ("dt", bit), ("mass", bit), ("inertia", -bit)]
    return [Change(f"{key} × (1 {way:+.0e})", engine, {key: 1 + way}) for key, way in ways]


def build(folder: Path, cmake_options: list[str]) -> None:
    clone = folder / "clone"
    subprocess.run(["git", "clone", "--quiet", str(ROOT), str(clone)], check=True)
    session = clone / "adapters/serve/session.cpp"
    text = session.read_text()
    for old, new in EDITS.items():
        if text.count(old) != 1:
            sys.exit(f"{session.name} no longer has exactly one `{old}`; update this script")
        text = text.replace(old, new)
    session.write_text(text)
    for arguments in (
        ["--preset", "release", *cmake_options],
        ["--build", "build/release", "--target", "physbench", "-j", str(os.cpu_count())],
    ):
        subprocess.run(["cmake", *arguments], cwd=clone, check=True, stdout=sys.stderr)


@dataclass(frozen=True)
class Verdict:
    exit_code: int
    seconds: float
    failures: list[str]  # The worst first.
    hashes_changed: int


class Bench:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def baseline(self, engine: str, behavior_only: bool) -> Path:
        """Of `gate` with its costs, or of the behavior of `gate` and `all`."""
        path = self.folder / f"{engine}-{'behavior' if behavior_only else 'gate'}.json"
        if not path.exists():
            scenes = ["gate", "all", "--behavior-only"] if behavior_only else ["gate"]
            command = [PHYSBENCH, "check", *scenes, "--engine", engine, "--baseline", path.name]
            subprocess.run([*command, "--update"], cwd=self.folder, check=True, stdout=sys.stderr)
        return path

    def idle_turns(self, change: Change) -> dict[str, float]:
        """A worker knows a scene only by its number of bodies, which a trace tells. Rows that share
        one get the least of their loops, so that none is slowed by more than was asked."""
        turns: dict[str, float] = {}
        for row in json.loads(self.baseline(change.engine, False).read_text())["rows"]:
            if change.slowdown == 0 or "cost" not in row:
                continue
            pins = [f"--param={key}={value}" for key, value in row["parameters"].items()]
            command = [PHYSBENCH, "trace", row["scenario"], "--engine", change.engine, *pins]
            trace = subprocess.check_output(command, cwd=self.folder, text=True).splitlines()
            key = f"step_{sum(line.startswith('0,') for line in trace)}"
            each_step = row["cost"]["instructions"] / row["cost"]["steps"]
            turns[key] = min(turns.get(key, math.inf), change.slowdown * each_step / 2)
        return turns

    def check(self, change: Change, selection: tuple[str, ...]) -> Verdict:
        baseline = self.baseline(change.engine, "--behavior-only" in selection)
        plants = change.plants | (self.idle_turns(change) if change.slowdown else {})
        command = [PHYSBENCH, "check", *selection, "--engine", change.engine, "--format", "junit"]
        start = time.monotonic()
        done = subprocess.run(
            [*command, "--baseline", baseline.name],
            cwd=self.folder,
            env=os.environ | {f"PLANT_{key}": repr(value) for key, value in plants.items()},
            stdout=subprocess.PIPE,
            text=True,
            check=False,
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
        print(change.engine, change.name, selection, verdict, file=sys.stderr, flush=True)
        return verdict


def report(name: str, engine: str, outcome: str, right: bool) -> bool:
    print(f"| {name} | {engine} | {outcome} | {'yes' if right else '**no**'} |", flush=True)
    return right


def try_fault(bench: Bench, change: Change) -> bool:
    verdict = bench.check(change, change.selection)
    outcome = f"exit {verdict.exit_code} on `{change.selection[0]}`"
    if verdict.failures:
        outcome += f", {len(verdict.failures)} failing; worst: {verdict.failures[0]}"
    return report(change.name, change.engine, outcome, verdict.exit_code == REGRESSION)


def try_last_bits(bench: Bench, engine: str, selection: tuple[str, ...]) -> bool:
    verdicts = [bench.check(change, selection) for change in last_bit_changes(engine)]
    alarms = sum(verdict.exit_code != 0 for verdict in verdicts)
    changed = sorted(verdict.hashes_changed for verdict in verdicts)
    outcome = (
        f"{alarms} alarms on `{selection[0]}`; state hashes changed in {changed[0]} to "
        f"{changed[-1]} rows; up to {max(verdict.seconds for verdict in verdicts):.0f} s a check"
    )
    # A change that alters no trajectory would prove nothing.
    right = alarms == 0 and changed[0] > 0
    return report(f"{len(verdicts)} last-bit changes", engine, outcome, right)


def main() -> int:
    parts = ["faults", "gate", "all"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for scratch; what it holds is used again")
    parser.add_argument("--part", action="append", choices=parts, help="default: each")
    parser.add_argument("--engine", action="append", help="for the last-bit changes")
    parser.add_argument("--cmake", action="append", default=[], help="such as -DBox2D3_ROOT=...")
    options = parser.parse_args()

    bench = Bench(options.folder.resolve())
    if not (bench.folder / "clone").exists():
        build(bench.folder, options.cmake)
    print("| Change | Engine | Outcome | As it should be |\n|---|---|---|---|", flush=True)
    parts = options.part or parts
    right = [try_fault(bench, change) for change in faults() if "faults" in parts]
    for selection in (("gate",), ("all", "--behavior-only")):
        if selection[0] in parts:
            right += [try_last_bits(bench, each, selection) for each in options.engine or ENGINES]
    return 0 if all(right) else 1


if __name__ == "__main__":
    sys.exit(main())
