#!/usr/bin/env python3
"""Measures the answers in docs/web-engines.md with the physbench on PATH, as a Markdown table."""

import csv
import json
import subprocess
import tempfile
from pathlib import Path
from typing import Any

Row = dict[str, Any]


def physbench(*words: str) -> str:
    return subprocess.run(
        ["physbench", *words], stdout=subprocess.PIPE, encoding="utf-8", check=True
    ).stdout


def run(engine: str, scene: str, *options: str) -> Row:
    with tempfile.TemporaryDirectory() as folder:
        physbench("run", scene, "--engine", engine, "--out", folder, *options)
        return json.loads(Path(folder, "results.json").read_text(encoding="utf-8"))["results"][0]


def trace(engine: str, scene: str, body: str, *options: str) -> list[Row]:
    rows = csv.DictReader(physbench("trace", scene, "--engine", engine, *options).splitlines())
    return [row for row in rows if row["body"] == body]


def shot(target: str, speed: int) -> list[str]:
    return ["--param", f"target={target}", "--param", f"speed={speed}"]


def misses(engine: str, target: str, speed: int) -> int:
    row = run(engine, "tunneling", "--no-timing", *shot(target, speed))
    return round(20 * row["metrics"]["tunneled_share"])


def yes(holds: bool) -> str:
    return "Yes" if holds else "No"


def planck_tower() -> dict[str, str]:
    row = run("planck", "stacking_tower", "--param", "shift=0")
    asleep = row["metrics"].get("sleep_step")
    return {
        "Does planck's tower of 14 boxes sleep within 10 s?": (
            f"Yes, after {asleep / 60:.1f} s" if asleep else "No"
        ),
        "How long do its 600 steps take?": f"{600e3 * row['timing']['step_seconds']:.1f} ms, warm",
        "Is it repeatable?": f"{yes(row['repeatable'])}, comparing state hashes of fresh worlds",
    }


def planck_contacts() -> dict[str, str]:
    plank = trace("planck", "tunneling", "plank", *shot("bullet", 70))[-1]
    error = run("planck", "contact_impulse", "--no-timing")["metrics"].get("impulse_error")
    return {
        "Does a 70 m/s ball push a free 10 cm plank in planck?": (
            f"In {20 - misses('planck', 'free', 70)} of 20 shots. As a bullet, in "
            f"{20 - misses('planck', 'bullet', 70)}, and the plank leaves at "
            f"{float(plank['vx']):.0f} m/s"
        ),
        "Does planck report impulses?": (
            "No" if error is None else f"Yes, off the change in momentum by {error:.2%}"
        ),
    }


def matter() -> dict[str, str]:
    through = {speed: misses("matter", "static", speed) for speed in (10, 20, 70)}
    counts = ", ".join(f"{count} at {speed} m/s" for speed, count in through.items())
    # After n steps, symplectic Euler has fallen g·dt²·n(n + 1)/2, and explicit Euler n(n − 1)/2.
    y = float(trace("matter", "free_fall", "ball", "--param", "step_ms=10")[100]["y"])
    symplectic = -9.8 * 0.01**2 * 100 * 101 / 2
    return {
        "Does Matter.js stop fast bodies at thin walls?": (
            f"{yes(not any(through.values()))}. Of 20 shots, those that pass are {counts}"
        ),
        "Is its integrator symplectic Euler?": (
            f"{yes(abs(y - symplectic) < 1e-9)}. In 100 steps of 10 ms it falls {-y:.6f} m, and "
            f"that method gives {-symplectic:.6f} m"
        ),
    }


if __name__ == "__main__":
    print("| Question | Measured |\n|---|---|")
    for question, answer in (planck_tower() | planck_contacts() | matter()).items():
        print(f"| {question} | {answer} |")
