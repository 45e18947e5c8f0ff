#!/usr/bin/env python3
"""A complete engine for physbench: frictionless circles in a box. Vectors are complex numbers."""

import itertools
import json
import math
import platform
import sys
import time
from typing import Any

Message = dict[str, Any]
PLAIN_FILTER = {"category": 1, "mask": 0xFFFF, "group": 0}


class Body:
    def __init__(self, body: Message) -> None:
        self.id, self.angle, self.mass = body["id"], body["angle"], body["mass"]
        self.position, self.velocity = complex(*body["position"]), complex(*body["velocity"])
        self.damping, self.gravity_scale = body["linear_damping"], body["gravity_scale"]
        shape = body["shapes"][0]
        self.radius, self.restitution = shape["radius"], shape["restitution"]

    def row(self) -> list[float]:
        p, v = self.position, self.velocity
        return [self.id, p.real, p.imag, self.angle, v.real, v.imag, 0, True]


class Circles:
    def __init__(self, world: Message) -> None:
        self.gravity, self.bounds = complex(*world["gravity"]), world["bounds"]
        self.bodies = [Body(body) for body in world["bodies"]]
        self.balls = [self.bodies[body["id"]] for body in world["bodies"] if not body["wall"]]

    def step(self, dt: float) -> None:
        for ball in self.balls:
            ball.velocity += self.gravity * ball.gravity_scale * dt
            ball.velocity *= math.exp(-ball.damping * dt)
            ball.position += ball.velocity * dt
        for a, b in itertools.combinations(self.balls, 2):
            gap = b.position - a.position
            if 0 < abs(gap) < a.radius + b.radius:
                normal, share = gap / abs(gap), b.mass / (a.mass + b.mass)
                push = normal * (a.radius + b.radius - abs(gap))
                closing = max(((a.velocity - b.velocity) / normal).real, 0)
                kick = normal * closing * (1 + max(a.restitution, b.restitution))
                a.position, b.position = a.position - push * share, b.position + push * (1 - share)
                a.velocity, b.velocity = a.velocity - kick * share, b.velocity + kick * (1 - share)
        if box := self.bounds:
            sides = [(1, box["left"]), (-1, -box["right"]), (1j, box["bottom"]), (-1j, -box["top"])]
            for ball, (inward, offset) in itertools.product(self.balls, sides):
                if (depth := offset + ball.radius - (ball.position / inward).real) > 0:
                    ball.position += inward * depth
                    closing = max(-(ball.velocity / inward).real, 0)
                    ball.velocity += inward * closing * (1 + ball.restitution)


def why_not(world: Message) -> str:
    """Nothing in a scene may be ignored silently: decline it, or declare it."""
    if world["central_force"] or world["restitution_mixing"] != "max":
        return "has no central force, and one rule for restitution"
    for body in world["bodies"]:
        shapes = [(s["kind"], s["center"], s["sensor"], s["filter"]) for s in body["shapes"]]
        plain = body["type"] == "dynamic" and shapes == [("circle", [0, 0], False, PLAIN_FILTER)]
        if not plain and not body["wall"]:
            return "takes only plain dynamic circles"
    return ""


def send(**message: Any) -> None:
    print(json.dumps(message), flush=True)  # Logs must go to sys.stderr.


def main() -> None:
    for line in sys.stdin:
        request = json.loads(line)
        start = time.thread_time()
        if request["op"] == "hello":
            runtime = f"Python {platform.python_version()}"
            send(protocol=1, name="circles", version="1", runtime=runtime, all_pairs=True)
        elif request["op"] == "build" and (reason := why_not(request["world"])):
            send(unsupported=reason)
        elif request["op"] == "build":
            circles = Circles(request["world"])
            lacks = ["friction", "rotation"] + (["sleep"] if request["world"]["sleep"] else [])
            send(seconds=time.thread_time() - start, approximations=[f"{x}: none" for x in lacks])
        elif request["op"] == "read":
            send(bodies=[body.row() for body in circles.bodies])
        elif request["op"] == "step":
            for segment in request["script"]:
                for _ in range(segment["count"]):
                    if request["mode"] == "frames":
                        start_of_step = time.thread_time()
                        circles.step(segment["dt"])
                        seconds = time.thread_time() - start_of_step
                        send(seconds=seconds, bodies=[body.row() for body in circles.bodies])
                    else:
                        circles.step(segment["dt"])
            send(seconds=time.thread_time() - start)


if __name__ == "__main__":
    main()
