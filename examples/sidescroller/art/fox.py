"""The hero: a typed head and body, with limbs, tail and scarf posed for each frame."""

import math
from dataclasses import dataclass

from canvas import Canvas, Point
from palette import CREAM, EARTH, FIRE, WATER

HEAD = """
    ..d......d......
    ..dd....ddd.....
    .rpod...opOd....
    .rppo..oopOO....
    .rppoooOOOOO....
    .rooooOOOOOOO...
    .roooOOOOOOOOO..
    rooooOOkOOOkOO..
    wwoooOOkOOOkOOOk
    .wwwoowwOOwwwwww
    cwwwwwwwwwwwwww.
    ..ccwwwwwwccc...
"""
BODY = "oooOww. oooOwww rooOwww rooowwc .roocc."


@dataclass(frozen=True)
class Pose:
    feet: tuple[Point, Point]  # Far and near, from the point between them on the ground.
    hand: Point = (-1, 3)  # From the shoulder.
    bob: int = 0
    lean: int = 0
    tail: float = 0.9  # How high it is carried.
    wind: float = 0.0  # How far the scarf streams out.
    phase: float = 0.0
    blink: bool = False


def tail(canvas: Canvas, pose: Pose) -> None:
    x, y = 13.5, 26.0 + pose.bob
    for step in range(11):
        along = step / 10
        angle = pose.tail * along * 1.4 + 0.35 * math.sin(pose.phase - along * 2.5)
        x, y = x - math.cos(angle) * 1.05, y - math.sin(angle) * 1.05
        radius = 1.1 + 2.0 * math.sin(along**1.2 * 2.9)
        canvas.ellipse(x, y, radius, radius, CREAM if step > 7 else FIRE[2])
        if step < 7:
            canvas.ellipse(x, y - radius / 2, radius * 0.7, radius / 2, FIRE[3])


def leg(canvas: Canvas, hip: Point, foot: Point, colour: int) -> None:
    x, y = 16 + round(foot[0]), 30 + round(foot[1])
    canvas.stroke(hip, (x, y), 1.1, colour)
    canvas.box(x - 1, y, 3, 1, EARTH[2])


def fox(pose: Pose) -> Canvas:
    canvas, bob = Canvas(32, 32), pose.bob
    tail(canvas, pose)
    leg(canvas, (17.5, 26 + bob), pose.feet[0], FIRE[1])
    canvas.stamp(13, 23 + bob, BODY)
    leg(canvas, (15, 27 + bob), pose.feet[1], FIRE[2])
    for step in range(round(3 + 6 * pose.wind)):
        flutter = math.sin(pose.phase * 2 - step * 0.9) * pose.wind * step / 6
        y = 21 + bob + round(step * (1 - pose.wind * 1.2) + flutter)
        canvas.box(12 - step, y, 1, 1, WATER[3])
        canvas.box(12 - step, y + 1, 1, 1, WATER[2])
    hand = (15.5 + pose.hand[0], 23.5 + bob + pose.hand[1])
    canvas.stroke((15.5, 24 + bob), hand, 0.9, FIRE[1])
    canvas.ellipse(*hand, 1, 1, EARTH[2])
    canvas.stamp(9 + pose.lean, 9 + bob, HEAD)
    canvas.stamp(12 + pose.lean, 21 + bob, "aAAAAAAAA .aaaaAAa.")
    if pose.blink:
        canvas.stamp(15 + pose.lean, 16 + bob, "OO...O kk...kk")
    return canvas.outlined()


def running(phase: float) -> Pose:
    far, near = ((0.5 + 5 * math.cos(at), min(0, 3.2 * math.sin(at) - 0.8)) for at in (phase + math.pi, phase))
    return Pose((far, near), (-3.5 * math.cos(phase), 2), -(math.cos(2 * phase + 0.8) > 0), 1, 0.15, 1, phase)


def draw() -> dict[str, list[Canvas]]:
    animations = {
        "idle": [Pose(((2, 0), (-2, 0)), bob=int(frame % 6 > 2), phase=frame * math.tau / 6, blink=frame == 10)
                 for frame in range(12)],
        "run": [running(frame * math.tau / 8) for frame in range(8)],
        "jump": [Pose(((4, -3), (-3, 0)), (-3, 2), -1, 1, -0.4, 0.6, phase) for phase in (0, 1.5)],
        "fall": [Pose(((4, 0), (-3, -2)), (-4, -1), -1, 0, 1.1, 1.2, phase) for phase in (0, 1.5)],
        "hurt": [Pose(((5, -3), (-5, -2)), (-4, -1), 0, -1, 1.1, 1.0, blink=True)],
    }
    return {f"fox_{name}": [fox(pose) for pose in poses] for name, poses in animations.items()}
