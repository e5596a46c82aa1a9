"""Flames, icons, panels and the game's name."""

import math

from canvas import Canvas, Point, shade, typed
from palette import CREAM, FIRE, INK, ROCK, WATER

ICONS = {
    "spark": "........ww. .......wwww .....yywwww ....Oyyyww. ...OOyyyy.. ..oOOOyO... ..ooOOO.... .rroo...... .rr........ m..........",
    "wisp": ".....A..... ....AA..a.. .a..AAA.... ...AAWAA... ..AAWWWAA.. ..AWWWWWA.. .aAWvWvWAa. .aAWWWWWAa. ..aAWWWAa.. ...aaAaa...",
    "bell": ".....n..... ....Oyy.... ...Oyywy... ...Oyywy... ..oOyyywy.. ..oOyyyyy.. ..oOOyyyy.. .ooOOOyyyy. ooooOOOOyyy ....bBb....",
    "star": ".....P..... .....P..... ....PWP.... XPPPWWWPPPX .XPWWWWWPX. ..XPWWWPX.. ...PWPWP... ..XPPXPPX.. ..XX...XX.. .xx.....xx.",
    "boots": "...nnnnn... WI.bBBBB... IWWbBBBn... .IIbBBBn... ..ibBBBn... ...bBBBBn.. ...bBBBBBn. ..bbBBBBBBn ..bbbbBBBBB ..DDD.DDDDD",
    "heart": ".rro...roo. rrpwo.roooo rrwoooooooo rrroooooooo mrrrooooooo .mrrroooor. ..mrrroor.. ...mrrrr... ....mrr.... .....m.....",
    "skull": "..cwwww.. .cwwwwww. cwwwwwwww cTTwwwTTw cTTwwwTTw scwwTwwwc .scwwwwc. ..c.w.w..",
}
PORTRAIT = """
    ........mrr................. .......mrrro................ ......m.rrroo............... ........rrrroo..............
    ........mrrrroo............. .......mmrrrrooo............ .......mrrrrrrooo........... ......mmrrrrrrrooo..........
    ......OOOOOOyywyyO.......... ...mmrOOOOOOyyyyyOrooo...... .mmmrrrrrrrrrrrrrrroooooo... mmmmmmmrrrrrrrrrrrrrrrooooo.
    .mmmdddDDDDDDDDDDDDDmmmrrr.. ....dDbBBBbnnBBbnnBBD....... ....DbBBBnnnnnBnnnnnB....... ....DbBBnwkkkwwwkkkwB.......
    ...DbBBBnwWkkwwwWkkwB....... ...DbBBBnwWaawwwWaawB....... ...DbBBBnppwwwwwwwppB....... ..DbbBBBBnwwwwrrwwwBB.......
    ..DbBBBbBbnnwwwwwnbBB....... ..DbBBbmrrrrnnnrrrrbB....... ...bBmmrrrrryyyrrrooo....... ...mmmrrrrrrywyrrroooo......
    ..mmmrrrrrrrryrrrrroooo....."""
# Each letter's width, and the strokes of a broad pen.
LETTERS: dict[str, tuple[int, list[list[Point]]]] = {
    "L": (27, [[(0, 6), (7, 0), (7, 28), (0, 35)], [(2, 33), (16, 35), (22, 30)], [(7, 0), (13, 3), (17, 0)]]),
    "a": (22, [[(1, 17), (6, 13), (13, 16), (13, 32), (16, 35)], [(13, 22), (0, 27), (0, 32), (4, 35), (12, 30)]]),
    "s": (20, [[(13, 15), (7, 13), (1, 17), (1, 22), (13, 26), (13, 31), (7, 35), (0, 33)]]),
    "t": (18, [[(4, 5), (4, 32), (8, 35), (13, 31)], [(-1, 14), (12, 14)]]),
    "i": (12, [[(-1, 15), (1, 13), (3, 16), (3, 32), (6, 35)], [(2, 3), (4, 5)]]),
    "g": (21, [[(13, 16), (7, 13), (1, 17), (1, 30), (5, 33), (13, 28)], [(13, 16), (13, 40), (7, 45), (0, 42)]]),
    "h": (23, [[(5, 0), (1, 4), (1, 35)], [(1, 19), (9, 13), (14, 17), (14, 32), (17, 35)]]),
    " ": (11, []),
}


def logo() -> Canvas:
    shape, left = Canvas(214, 58), 6
    for width, strokes in (LETTERS[letter] for letter in "Last Light"):
        for (ax, ay), (bx, by) in (pair for points in strokes for pair in zip(points, points[1:])):
            for nib in range(-4, 5):
                x, y = left + nib / 2, 5 - nib / 3
                shape.stroke((ax + x, ay + y), (bx + x, by + y), 0.8, FIRE[0])
        left += width
    canvas = Canvas(shape.width, shape.height)
    for drop in (2, 1):
        canvas.paste(0, drop, shape)
    for x, y in shape.pixels:
        canvas.put(x, y, CREAM if shape.get(x, y - 1) is None else shade((*FIRE[2:], CREAM), 3.2 - y / 14, x, y, 0.7))
    return canvas.outlined().outlined()


def disc(width: int, height: int, ramp: tuple[int, ...], hole: float = 0) -> Canvas:
    """The ramp runs outwards. A ring thins out towards its hole."""
    canvas = Canvas(width, height)
    for x, y in canvas.cells():
        out = (math.hypot((x + 0.5) / width * 2 - 1, (y + 0.5) / height * 2 - 1) - hole) / (1 - hole)
        if out <= 1 and (not hole or shade((0, 1), out * 1.6, x, y, 1)):
            canvas.put(x, y, shade(ramp, out * len(ramp) - 0.5, x, y))
    return canvas


def panel(face: int, edge: int) -> Canvas:
    canvas = Canvas(12, 12)
    canvas.box(1, 2, 10, 8, edge)
    canvas.box(2, 1, 8, 10, edge)
    canvas.box(2, 2, 8, 8, face)
    return canvas.outlined()


def draw() -> dict[str, Canvas]:
    focus = panel(INK, FIRE[4])
    focus.box(2, 2, 8, 8, None)
    return {"logo": logo(), "ring": disc(128, 128, (0x909090, 0xC8C8C8, 0xFFFFFF), 0.82), "portrait": typed(PORTRAIT).outlined(),
            **{name: typed(picture + " .").outlined() for name, picture in ICONS.items()},
            "shadow": disc(14, 6, (INK,)), "flame": disc(8, 8, (CREAM, FIRE[4], FIRE[3])), "puff": disc(7, 7, (0xFFFFFF,)),
            "soul": typed("..W.. .WWA. WWWAA AWAAa .AAa. ..a.. .").outlined(WATER[0]),
            "panel": panel(ROCK[1], ROCK[4]), "button": panel(ROCK[2], ROCK[3]), "focus": focus}
