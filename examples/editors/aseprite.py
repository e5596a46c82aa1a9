"""Writes Aseprite documents, chunk by chunk."""

import struct
import zlib
from collections.abc import Callable, Sequence

Color = tuple[int, int, int, int]
CLEAR: Color = (0, 0, 0, 0)


def text(value: str) -> bytes:
    return struct.pack("<H", len(value.encode())) + value.encode()


def chunk(kind: int, body: bytes) -> bytes:
    return struct.pack("<IH", len(body) + 6, kind) + body


def paint(width: int, height: int, color_at: Callable[[int, int], Color]) -> bytes:
    return bytes(part for y in range(height) for x in range(width) for part in color_at(x, y))


def layer(name: str, visible: bool = True, kind: int = 0, level: int = 0, blend: int = 0, opacity: int = 255) -> bytes:
    """`kind` is 0 for pixels, 1 for a group, and 2 for the tiles of tileset 0."""
    head = struct.pack("<3H4xHB3x", 2 | visible, kind, level, blend, opacity)
    return chunk(0x2004, head + text(name) + bytes(4 * (kind == 2)))


def cel_head(index: int, kind: int, x: int, y: int, z: int = 0) -> bytes:
    return struct.pack("<HhhBHh5x", index, x, y, 255, kind, z)


def cel(index: int, width: int, height: int, pixels: bytes, x: int = 0, y: int = 0) -> bytes:
    return chunk(0x2005, cel_head(index, 2, x, y) + struct.pack("<HH", width, height) + zlib.compress(pixels, 9))


def linked_cel(index: int, frame: int, x: int = 0, y: int = 0) -> bytes:
    return chunk(0x2005, cel_head(index, 1, x, y) + struct.pack("<H", frame))


def tags(*runs: tuple[str, int, int, int]) -> bytes:
    """Each is a name, its first and last frames, and a direction."""
    body = b"".join(struct.pack("<HHBH10x", first, last, way, 0) + text(name) for name, first, last, way in runs)
    return chunk(0x2018, struct.pack("<H8x", len(runs)) + body)


def pivot_slice(name: str, bounds: tuple[int, int, int, int], pivot: tuple[int, int]) -> bytes:
    return chunk(0x2022, struct.pack("<3I", 1, 2, 0) + text(name) + struct.pack("<I6i", 0, *bounds, *pivot))


def document(width: int, height: int, frames: Sequence[tuple[int, Sequence[bytes]]], depth: int = 32,
             flags: int = 1) -> bytes:
    """Each frame is its milliseconds and its chunks."""
    body = b""
    for milliseconds, chunks in frames:
        content = b"".join(chunks)
        body += struct.pack("<I3H2xI", len(content) + 16, 0xF1FA, len(chunks), milliseconds, len(chunks)) + content
    head = struct.pack("<I5HIH", 128 + len(body), 0xA5E0, len(frames), width, height, depth, flags, 100)
    return head.ljust(128, b"\0") + body
