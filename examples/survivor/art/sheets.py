"""Turns canvases into Aseprite files."""

import struct
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import aseprite as ase
from canvas import Canvas

Rect = tuple[int, int, int, int]


def cel(layer: int, canvas: Canvas) -> bytes:
    def color_at(x: int, y: int) -> ase.Color:
        colour = canvas.get(x, y)
        return ase.CLEAR if colour is None else (colour >> 16, colour >> 8 & 255, colour & 255, 255)

    return ase.cel(layer, canvas.width, canvas.height, ase.paint(canvas.width, canvas.height, color_at))


def animated(frames: Sequence[Mapping[str, Canvas]], tags: Mapping[str, tuple[int, int, int]],
             feet: tuple[int, int]) -> bytes:
    """Each frame is its layers by name. Each tag is its first frame, its last, and the milliseconds of each."""
    sample = next(iter(frames[0].values()))
    head = [*map(ase.layer, frames[0]), ase.tags(*((name, first, last, 0) for name, (first, last, _) in tags.items())),
            ase.pivot_slice("feet", (0, 0, sample.width, sample.height), feet)]
    times = {frame: time for first, last, time in tags.values() for frame in range(first, last + 1)}
    return ase.document(sample.width, sample.height, [
        (times[number], (head if number == 0 else []) + [cel(*layer) for layer in enumerate(frame.values())])
        for number, frame in enumerate(frames)])


@dataclass
class Sheet:
    canvas: Canvas
    rects: dict[str, Rect]

    def to_aseprite(self, borders: Mapping[str, int] | None = None) -> bytes:
        """With a slice for each picture."""
        chunks = [ase.layer("pictures"), cel(0, self.canvas)]
        for name, (x, y, width, height) in self.rects.items():
            border = (borders or {}).get(name, 0)
            centre = struct.pack("<4i", border, border, width - 2 * border, height - 2 * border) if border else b""
            chunks.append(ase.chunk(0x2022, struct.pack("<3I", 1, border > 0, 0) + ase.text(name) +
                                    struct.pack("<I4i", 0, x, y, width, height) + centre))
        return ase.document(self.canvas.width, self.canvas.height, [(100, chunks)])


def pack(pictures: Mapping[str, Canvas], width: int, gap: int = 0) -> Sheet:
    """In rows, in the order given."""
    rects: dict[str, Rect] = {}
    x = y = bottom = 0
    for name, picture in pictures.items():
        if x + picture.width > width:
            x, y = 0, bottom + gap
        rects[name] = (x, y, picture.width, picture.height)
        x, bottom = x + picture.width + gap, max(bottom, y + picture.height)
    canvas = Canvas(width, bottom)
    for name, picture in pictures.items():
        canvas.paste(*rects[name][:2], picture)
    return Sheet(canvas, rects)
