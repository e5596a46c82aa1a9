"""A small picture to draw on, with y running down."""

import math
import struct
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from palette import INK, LETTERS

Point = tuple[float, float]
BAYER = ((0, 8, 2, 10), (12, 4, 14, 6), (3, 11, 1, 9), (15, 7, 13, 5))


def noise(*keys: int) -> float:
    """A number from 0 to 1 that depends on the keys alone."""
    value = 0x9E3779B9
    for key in keys:
        value = (value ^ key) * 0x85EBCA6B & 0xFFFFFFFF
        value = (value ^ value >> 15) * 0xC2B2AE35 & 0xFFFFFFFF
        value ^= value >> 13
    return value / 2**32


def wave(x: float, period: int, knots: int, seed: int) -> float:
    """Smooth noise from -1 to 1, which repeats."""
    whole, part = divmod(x * knots / period, 1)
    left, right = (noise(seed, (int(whole) + step) % knots) for step in (0, 1))
    return 2 * (left + (right - left) * part * part * (3 - 2 * part)) - 1


def shade(ramp: Sequence[int], level: float, x: int, y: int, softness: float = 0.4) -> int:
    """The ramp's colour at a fractional index, dithered where two colours meet."""
    threshold = (BAYER[y % 4][x % 4] + 0.5) / 16 - 0.5
    return ramp[max(0, min(len(ramp) - 1, round(level + threshold * softness)))]


def oval(cx: float, cy: float, rx: float, ry: float) -> Iterator[tuple[int, int]]:
    for y in range(math.floor(cy - ry), math.ceil(cy + ry) + 1):
        for x in range(math.floor(cx - rx), math.ceil(cx + rx) + 1):
            if ((x + 0.5 - cx) / rx) ** 2 + ((y + 0.5 - cy) / ry) ** 2 <= 1:
                yield x, y


class Canvas:
    def __init__(self, width: int, height: int, wraps: bool = False) -> None:
        """What leaves one side of a canvas that wraps comes in at the other, so that it repeats without a seam."""
        self.width, self.height, self.wraps = width, height, wraps
        self.pixels: dict[tuple[int, int], int] = {}

    def cells(self) -> Iterator[tuple[int, int]]:
        return ((x, y) for y in range(self.height) for x in range(self.width))

    def get(self, x: int, y: int) -> int | None:
        return self.pixels.get((x % self.width if self.wraps else x, y))

    def put(self, x: int, y: int, colour: int | None) -> None:
        if self.wraps:
            x %= self.width
        if colour is None:
            self.pixels.pop((x, y), None)
        elif 0 <= x < self.width and 0 <= y < self.height:
            self.pixels[x, y] = colour

    def box(self, left: int, top: int, width: int, height: int, colour: int | None) -> None:
        for y in range(top, top + height):
            for x in range(left, left + width):
                self.put(x, y, colour)

    def ellipse(self, cx: float, cy: float, rx: float, ry: float, colour: int | None) -> None:
        for x, y in oval(cx, cy, rx, ry):
            self.put(x, y, colour)

    def stroke(self, start: Point, end: Point, radius: float, colour: int) -> None:
        steps = max(1, round(2 * math.dist(start, end)))
        for step in range(steps + 1):
            x, y = (a + (b - a) * step / steps for a, b in zip(start, end))
            self.put(math.floor(x), math.floor(y), colour)
            self.ellipse(x, y, radius, radius, colour)

    def stamp(self, left: int, top: int, picture: str) -> None:
        """Draws a picture typed in the palette's letters, with white space between its rows."""
        for y, row in enumerate(picture.split()):
            for x, letter in enumerate(row):
                if letter != ".":
                    self.put(left + x, top + y, LETTERS[letter])

    def paste(self, left: int, top: int, other: "Canvas") -> None:
        for (x, y), colour in other.pixels.items():
            self.put(left + x, top + y, colour)

    def recoloured(self, colours: dict[int, int]) -> "Canvas":
        result = Canvas(self.width, self.height, self.wraps)
        result.pixels = {at: colours.get(colour, colour) for at, colour in self.pixels.items()}
        return result

    def top(self) -> int:
        """The first row with anything in it."""
        return min(y for _, y in self.pixels)

    def trimmed(self) -> "Canvas":
        """Without the empty rows above and below, which would cost as much to draw as full ones."""
        result = Canvas(self.width, max(y for _, y in self.pixels) + 1 - self.top(), self.wraps)
        result.paste(0, -self.top(), self)
        return result

    def outlined(self, colour: int = INK) -> "Canvas":
        result = Canvas(self.width, self.height)
        for x, y in self.pixels:
            for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
                result.put(x + dx, y + dy, colour)
        result.paste(0, 0, self)
        return result

    def save(self, path: Path) -> None:
        """Writes an indexed PNG, whose first colour is transparent."""
        colours = sorted(set(self.pixels.values()))
        index = {None: 0} | {colour: number + 1 for number, colour in enumerate(colours)}
        rows = (bytes([0] + [index[self.get(x, y)] for x in range(self.width)]) for y in range(self.height))
        chunks = (
            b"IHDR" + struct.pack(">IIBBBBB", self.width, self.height, 8, 3, 0, 0, 0),
            b"PLTE" + b"".join(colour.to_bytes(3, "big") for colour in [0] + colours),
            b"tRNS\0",
            b"IDAT" + zlib.compress(b"".join(rows), 9),
            b"IEND",
        )
        framed = (struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(framed))


def typed(picture: str) -> Canvas:
    """A typed picture, with room at its sides and top for an outline."""
    rows = picture.split()
    canvas = Canvas(len(rows[0]) + 2, len(rows) + 1)
    canvas.stamp(1, 1, picture)
    return canvas
