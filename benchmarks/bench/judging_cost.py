#!/usr/bin/env python3
"""Prints, as Markdown, the CPU time that judging takes, beside that of an earlier build.

Usage: judging_cost.py EARLIER_PHYSBENCH [SCENE...]

Both builds run the same scene files, so give a folder that the earlier one can read. The second
table shows how this build's own time grows with bodies and joints.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

STEPS = 100
SIZES = (1000, 4000, 16000)
# Ropes of ten links, side by side, that fall onto a floor.
ROPES = """
world = {{ steps = {steps}, bounds = [-1, 0, {count}, 20] }}
[[body]]
name = "link"
count = {count}
position = ["0.5 * i + floor(i / 10)", "0.5 + 0.01 * (i % 10)"]
box = [0.45, 0.1]
[[joint]]
kind = "revolute"
count = {joints}
when = "i % 10 < 9"
a = "link_{{i}}"
b = "link_{{i + 1}}"
local_anchor_b = [-0.25, 0]
"""


def cpu_seconds(program: str, arguments: list[str]) -> tuple[float, float]:
    """Of the harness alone, and of its workers."""
    with tempfile.TemporaryDirectory() as out:
        command = [program, "run", *arguments, "--no-timing", "--jobs", "1", "--out", out]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
            stat = Path(f"/proc/{process.pid}/stat").read_text(encoding="utf-8")
        if process.returncode:
            sys.exit(process.returncode)
    own, own_system, children, children_system = map(int, stat.rsplit(")", 1)[1].split()[11:15])
    tick = os.sysconf("SC_CLK_TCK")
    return (own + own_system) / tick, (children + children_system) / tick


def main() -> None:
    earlier, *arguments = sys.argv[1:]
    before = cpu_seconds(earlier, arguments or ["all"])
    after = cpu_seconds("physbench", arguments or ["all"])
    print("| Build | Harness, s | Engines, s |\n|---|--:|--:|")
    print(f"| earlier | {before[0]:.1f} | {before[1]:.1f} |")
    print(f"| this | {after[0]:.1f} | {after[1]:.1f} |")
    print(f"\nThe harness adds {(after[0] - before[0]) / sum(before):+.0%} to the earlier run.\n")
    print("| Bodies, nearly all jointed | Harness, ns a body and step |\n|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for count in SIZES:
            scene = Path(folder) / "ropes.toml"
            text = ROPES.format(steps=STEPS, count=count, joints=count - 1)
            scene.write_text(text, encoding="utf-8")
            own, _ = cpu_seconds("physbench", [str(scene), "--engine", "tuned"])
            print(f"| {count:,} | {own / count / STEPS * 1e9:,.0f} |")


if __name__ == "__main__":
    main()
