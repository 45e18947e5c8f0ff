#!/usr/bin/env python3
"""Prints each engine's time at its cheapest passing settings, for each core scene, as Markdown."""

import json
import subprocess
import tempfile
from pathlib import Path
from typing import Any

BUDGETS = {"falling_circles": 30, "stress_1000": 120, "tunneling": 5, "stacking_tower": 15}


def advice_for(scene: str, seconds: int) -> list[dict[str, Any]]:
    with tempfile.TemporaryDirectory() as folder:
        command = ["physbench", "recommend", scene, "--budget", str(seconds), "--out", folder]
        command.append("--cheapest")
        subprocess.run(command, check=True, capture_output=True)
        results = json.loads(Path(folder, "results.json").read_text(encoding="utf-8"))
    return results["recommendation"]["engines"]


def line_for(scene: str, advice: dict[str, Any]) -> str:
    passes = advice["placing"] != "out"
    timed = passes and "step_seconds" in advice
    untimed = "passes" if passes else "never passes"
    time = f"{advice['step_seconds'] * 1e6:,.1f}" if timed else untimed
    changes = ", ".join(f"{key}={json.dumps(value)}" for key, value in advice["changes"].items())
    cells = [scene, advice["engine"], time, f"{advice['error']:.2f}", str(len(advice["trials"]))]
    return f"| {' | '.join(cells)} | {changes if passes else ''} |"


def main() -> None:
    print("| Scene | Engine | µs a step | Error / limit | Tried | Settings changed |")
    print("|---|---|--:|--:|--:|---|")
    for scene, seconds in BUDGETS.items():
        for advice in advice_for(scene, seconds):
            print(line_for(scene, advice))


if __name__ == "__main__":
    main()
