"""Everything that moves, but the hero. Each name has a list of frames."""

import math

import logo
from canvas import Canvas, noise, oval, shade, typed
from palette import CREAM, EARTH, FIRE, INK, STONE

BEETLE = """
    .....uuUUU........
    ...VuuUUppUU....c.
    ..VuuuuUpwpUU..cc.
    .VVuyuuuUUUUUu.sc.
    .VVuuuuuuyuUuvTsc.
    vVVVuuuuuuuuvTTtt.
    vVVVVVyuuuuVvTwktt
    vvVVVVVVVVVvTTwktt
    .vvvvvvvvvvvTTTTT.
"""
BAT = ".u...u. .uu.uu. VuuUUuu VyuuUyu VuuuuuV .VwuwV. ..VVV.."
CRATE = """
    csnnnnnnnnnnsc sSBBBBBBBBBBSs bBdddddddddDBn bBDbbDbbbnnBBn bBDbbDbbnBBDBn bBDbbDbnBBDDBn bBDbbDnBBDbDBn
    bBDbbnBBDbbDBn bBDbnBBDDbbDBn bBDnBBDbDbbDBn bBnBBDbbDbbDBn bBBBDDDDDDDDBn sSnnnnnnnnnnSs SSbbbbbbbbbbSS
"""
GEM = """
    ...AWWWWWA... ..AAWAAAWWW.. .aAAWAAAWWWW. aaAWAAAAAWWWW aWWWWWWWWWWWA .aaaAAAAAWAA. ..aaaAAAWAA.. ...aaAAAWA...
    ....aaAWA.... .....aAA..... ......A......
"""
VENT = """
    ......SsscccccssS...... .....tSrOyywyyOrsS..... ....ttSSroOOOorSssS.... ..tttSSttSSrSSSssSsss..
    .TttStttSSSrtSSSssSSsc. TTtttTttttSttSSSSStSSss
"""


def coin(frame: int) -> Canvas:
    canvas, half = Canvas(12, 12), (5, 4.2, 2.8, 1.2, 2.8, 4.2)[frame]
    canvas.ellipse(6, 6, half, 5, FIRE[3])
    canvas.ellipse(6.4, 5.6, max(0.7, half - 0.8), 4.3, FIRE[4])
    if half > 2:
        canvas.stamp(5, 3, ".w Ow Ow Ow Ow O." if half > 3 else ".w .w .w")
    return canvas.outlined(FIRE[0])


def beetle(frame: int) -> Canvas:
    canvas = Canvas(20, 14)
    for leg in range(3):
        swing = 1.6 * math.cos((frame / 4 + leg / 2) * math.tau)
        canvas.stroke((4.5 + leg * 4, 10), (4.5 + leg * 4 + swing, 12), 0.5, STONE[2])
    canvas.stamp(1, 1 + frame % 2, BEETLE)
    return canvas.outlined()


def bat(frame: int) -> Canvas:
    canvas, lift = Canvas(28, 18), (-6, -2, 4, 0)[frame]
    for side in (-1, 1):
        elbow = (13.5 + 6 * side, 7 + lift * 0.8)
        for reach, drop in ((11, 2 + lift), (8, 4 + lift * 0.6), (5, 4 + lift * 0.2), (2, 3)):
            canvas.stroke(elbow, (13.5 + reach * side, 8 + drop), 1.1, FIRE[1])
        canvas.stroke((13.5, 9), elbow, 0.5, FIRE[2])
        canvas.stroke(elbow, (13.5 + 11.5 * side, 9 + lift), 0.5, FIRE[2])
    canvas.stamp(10, 5, BAT)
    return canvas.outlined()


def crate() -> Canvas:
    canvas = Canvas(16, 16)
    canvas.stamp(1, 1, CRATE)
    return canvas.outlined()


def raft() -> Canvas:
    canvas = Canvas(48, 14)
    for x in range(1, 47):
        for y in range(9 if 6 < x < 41 else 7 if 2 < x < 45 else 5):
            tone = 4 if y == 0 else 0 if x % 12 == 0 else 3 if y < 3 else 2 if y < 5 else 1
            canvas.put(x, y + 1, STONE[tone])
    for x in (9, 21, 33):
        canvas.stamp(x, 6, ".aAAa. aAwwAa aAAAAa .aAAa. ..aa..")
    return canvas.outlined()


def gem(frame: int) -> Canvas:
    """A glint crosses it."""
    canvas = Canvas(15, 13)
    canvas.stamp(1, 1, GEM)
    for x, y in list(canvas.pixels):
        if 0 <= x + y - frame * 5 < 2:
            canvas.put(x, y, CREAM)
    return canvas.outlined()


def slab() -> Canvas:
    """Three stones that barely hold together. Whatever crumbles is the colour of sand."""
    canvas = Canvas(34, 14)
    for left, width, depth in ((1, 10, 9), (12, 11, 12), (24, 9, 8)):
        for y in range(depth):
            inset = max(0, y - 4) * width // 18
            for x in range(inset, width - inset):
                tone = 5 if y < 2 else 4 if y < 5 else 3 if x > width // 3 else 2
                canvas.put(left + x + (y in (3, 4) and left < 20), 1 + y, EARTH[tone - (noise(x + left, y) < 0.12)])
    return canvas.outlined()


def stalactite() -> Canvas:
    canvas = Canvas(14, 26)
    for y in range(24):
        half = 0.6 + 5.2 * (1 - y / 23) ** 1.1
        for x in range(round(7 - half), round(7 + half)):
            canvas.put(x, 1 + y, CREAM if y > 18 else shade(EARTH, 4.2 + (x - 7) / half * 1.4 - (y % 6 == 4), x, y, 0))
    return canvas.outlined()


def mushroom(frame: int) -> Canvas:
    canvas, (top, half) = Canvas(26, 20), ((6, 10), (11, 12), (2, 8.5), (7, 10.5))[frame]
    canvas.box(10, top + 6, 6, 20, STONE[3])
    canvas.box(12, top + 9, 4, 20, CREAM)
    for x, y in oval(13, top + 7, half, 7):
        if y < top + 8:
            canvas.put(x, y, shade(FIRE, 2.3 + (x - 13) / 16 - (y - top) / 6, x, y, 0))
    for across, down, radius in ((-0.55, 4.5, 1.5), (0.05, 2.5, 1.9), (0.6, 5, 1.5)):
        canvas.ellipse(13 + across * half, top + down, radius + 0.3, radius - 0.3, CREAM)
    return canvas.outlined()


def lantern(frame: int | None) -> Canvas:
    """A checkpoint, unlit for None."""
    canvas = Canvas(24, 38)
    canvas.stamp(4, 2, ".Bn.......... BBnnnnnnnnnnn bbBbbbbbbbbbb .bB.bB....S.. .bBbB.....S.. .bBB.........")
    canvas.stamp(5, 8, "bB " * 26)
    canvas.stamp(3, 34, ".Sssc. tSSssc tSSSss ttSSSs")
    glass = "tTTvTTt " * 5 if frame is None else (
        "tOOyOOt tOyyyOt tOywyOt tywwwyt tOywyOt", "tOyOOOt tOywyOt tywwyOt tywwwyt tOywyOt",
        "tOOOyOt tOyyyOt tOywwyt tOwwwyt tOywyOt")[frame]
    canvas.stamp(11, 7, f"..tSs.. ttSSSss {glass} ttSSSss")
    return canvas.outlined()


def flag(frame: int) -> Canvas:
    canvas = Canvas(56, 60)
    for x in range(24):
        swell = x / 3.4 - frame * math.tau / 6
        for y in range(15):
            if x < 17 + abs(y - 7):
                emblem = abs(x - 8) + abs(y - 7) < 4
                colour = FIRE[4] if emblem or y in (1, 13) else FIRE[2 if math.cos(swell) > -0.4 else 1]
                canvas.put(29 + x, 7 + y + round(math.sin(swell) * min(1.7, x / 5)), colour)
    canvas.stamp(26, 1, ".yy. Oywy OOyy .OO.")
    canvas.stamp(27, 5, "sw " * 50)
    canvas.stamp(23, 55, "..Ssssc... ..tSSSsc.. SSsssssscc tSSSSSSSss ttSSSSSSSs")
    return canvas.outlined()


def sign() -> Canvas:
    board = ".nnnnnnnnnnnnnn. bBBBBBBBBBBBBBBn bBDDDBDDBDDDDBBn bBBBBBBBBBBBBBBn bBDDBDDDDBDDBBBn bBBBBBBBBBBBBBBn "
    return typed(board + ".bbbbbbbbbbbbbb. .......dd....... " + ".......bB....... " * 6).outlined()


def glow() -> Canvas:
    """White light, to be tinted and added to what is behind it."""
    canvas = Canvas(56, 56)
    for radius, colour in ((28, 0x0C0C0C), (23, 0x1A1A1A), (17, 0x303030), (11, 0x505050)):
        canvas.ellipse(28, 28, radius, radius, colour)
    return canvas


def white(picture: str) -> Canvas:
    """A particle, for its emitter to colour."""
    rows = picture.split()
    canvas = Canvas(len(rows[0]), len(rows))
    for x, y in canvas.cells():
        canvas.put(x, y, 0xFFFFFF if rows[y][x] == "#" else None)
    return canvas


def billow() -> Canvas:
    canvas = Canvas(14, 14)
    canvas.ellipse(7, 7, 7, 7, 0xFFFFFF)
    return canvas


def panel() -> Canvas:
    canvas = Canvas(4, 4)
    canvas.box(0, 0, 4, 4, INK)
    return canvas


def draw() -> dict[str, list[Canvas]]:
    return {
        "coin": [coin(frame) for frame in range(6)],
        "beetle": [beetle(frame) for frame in range(4)],
        "bat": [bat(frame) for frame in range(4)],
        "crate": [crate()],
        "raft": [raft()],
        "gem": [gem(frame) for frame in range(8)],
        "slab": [slab()],
        "stalactite": [stalactite()],
        "vent": [typed(VENT).outlined()],
        "mushroom": [mushroom(0)],
        "mushroom_bounce": [mushroom(frame) for frame in (1, 2, 3, 0)],
        "lantern": [lantern(None)],
        "lantern_lit": [lantern(frame) for frame in range(3)],
        "flag": [flag(frame) for frame in range(6)],
        "sign": [sign()],
    }


def stills() -> dict[str, Canvas]:
    return {
        "billow": billow(),
        "glow": glow(),
        "leaf": white("..## .### ###. #..."),
        "logo": logo.draw(),
        "panel": panel(),
        "puff": white(".####. ###### ###### ###### ###### .####."),
        "spark": white("..#.. .###. ##### .###. ..#.."),
        "streak": white("# # # # # # # #"),
    }
