#!/usr/bin/env python3
"""Measures the figures in the README and the docs again. Called by `./dev figures [PAGE...]`.

A figure is whatever stands between two marks:

    <!-- figure: COMMAND -->
    <!-- end -->

It is replaced by COMMAND's output, as preformatted text (or, after `markdown-figure:`, as it is),
and a line that gives the command, the date, the versions and the machine. Commands run in bash
from the checkout's root, with the build's programs on PATH.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FIGURE = re.compile(r"^(<!-- (markdown-)?figure: ([^\n]+) -->\n).*?^<!-- end -->$", re.M | re.S)


def output_of(command: str) -> str:
    programs = [str(ROOT / "build/release" / folder) for folder in ("bin", "tools")]
    return subprocess.run(
        ["bash", "-o", "pipefail", "-c", command],
        cwd=ROOT,
        env={**os.environ, "PATH": os.pathsep.join([*programs, os.environ["PATH"]])},
        stdout=subprocess.PIPE,
        encoding="utf-8",
        check=True,
    ).stdout.strip("\n")


def circumstances() -> str:
    with tempfile.TemporaryDirectory() as folder:
        output_of(f"physbench run stacking_tower --no-timing --out '{folder}' 2>&1")
        context = json.loads(Path(folder, "results.json").read_text(encoding="utf-8"))["context"]
    peers = [engine for engine in context["engines"] if engine["version"] != context["version"]]
    versions = [f"physbench {context['version']}"]
    versions += [f"{engine['name']} {engine['version']}" for engine in peers]
    machine = f"{context['cpu']}, {context['cores']} cores, {context['compiler']}"
    return f"{context['date'][:10]}; {', '.join(versions)}; {machine}"


def update(page: Path, stamp: str) -> None:
    def measure(figure: re.Match[str]) -> str:
        opening, is_markdown, command = figure.groups()
        print(f"{page.name}: {command}", file=sys.stderr)
        body = output_of(command)
        if not is_markdown:
            body = f"```text\n{body}\n```"
        return f"{opening}{body}\n\n<sub>`{command}`; {stamp}</sub>\n<!-- end -->"

    page.write_text(FIGURE.sub(measure, page.read_text(encoding="utf-8")), encoding="utf-8")


def main() -> None:
    pages = [Path(name) for name in sys.argv[1:]]
    stamp = circumstances()
    # The README is last, since it repeats figures from the runs of other pages.
    for page in pages or [*sorted(ROOT.glob("docs/*.md")), ROOT / "README.md"]:
        update(page, stamp)


if __name__ == "__main__":
    main()
