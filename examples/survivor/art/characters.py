"""The lamplighter and the horde. They face right, and have no outlines: the game draws those."""

from canvas import Canvas, oval, shade
from palette import EARTH, FIRE, LEAF
from sheets import animated

HERO = """
    ...mrr.......... ..mrrro......... .m..rroo........ ....rrroo....... ....mrrroo...... ...mrrrroo......
    ...OOOyyyO...... .mrrrrrrroooo... mmmmrrrrrrrrooo. ..dDDbbbbbD..... ..DBBnwkwwk..... ..DBnwwkwwk.....
    .DBBnpwwwwp..... .BB.rryyyr...... .B.mrrrrooo..... ...mrrrrrroww... ..mmrrrrrro..... ..mrrmrrrroo....
    .mmrrmrrrrro...."""
LANTERN = "..n.. .bBb. bywyb OwwwO bywyb .bBb."
GHOUL = """
    ...ffggg.... ..fggGGGG... ..fgGGGGlG.. ..fgGffGff.. ..fgGffGff.. ..ffgGGGGG.. ...fgkwkwg.. ..vvfgggg...
    .vvVVVggGGGG .vvVuVV..g.g .vVVVVVggG.. .vvVvVV..... .v.vv.V....."""
BONES = """
    ...sccww.... ..sccwwww... ..scwwwwwc.. ..scTTwTTc.. ..scTTwTTc.. ...scwTww... ....cTcTc... ....Sscs....
    ..sccwwcs... .s.TTsTT.c.. .s.scwwc.c.. .c..TsT..w.. ...sccwc...."""
GHOST = """
    ....iIII.... ..iiIWWWWI.. ..iIWWWWWW.. .iiIWvvWvvI. .iIIWvvWvvI. .iIIWWWWWWI. .iiIIWWvWWI. .iiIIIWvWIII
    iiiiIIIIII.I i.iiiIIIIi.. ..iiiiIIii.."""
HEMS = (".iiiiiiiii.. ii.ii..ii...", ".iiiiiiii... .i..ii..i...", "iiiiiiiii... ..ii..ii....", ".iiiiiiii... i..ii..i....")
BAT = "x...x xx.xx xxxxx xvxvx xxxxx .xwx."
WINGS = ("x..... xx.... Xxx... XXxx.. .XXxxx .X.Xxx ....xx", "...... ...... ...... .xxxx. xXXXxx XX.XXx X....x",
         "...... ...... ...... ....xx ..xxXx .xXXX. .xX.X. .x....")
STRIDE = (2, 0, -2, 0)


def layer(width: int, height: int, left: int, top: int, picture: str) -> Canvas:
    canvas = Canvas(width, height)
    canvas.stamp(left, top, picture)
    return canvas


def legs(width: int, height: int, hip: tuple[int, int], stride: int, far: str, near: str) -> Canvas:
    """Each leg is a letter for itself and one for its foot."""
    canvas = Canvas(width, height)
    for side, (leg, foot) in ((1, far), (-1, near)):
        reach = hip[0] + side - side * stride
        canvas.stamp(round((hip[0] + side + reach) / 2), hip[1], f"{leg} {leg}")
        canvas.stamp(reach, height - 2 - (stride == 0 and side > 0), f"{leg} {foot}{foot}")
    return canvas


def hero() -> bytes:
    poses = [(0, 0, 0), (0, 1, 0), (2, 1, -1), (0, 0, 0), (-2, 1, 1), (0, 0, 0)]
    frames = [{"legs": legs(20, 24, (9, 19), stride, "dd", "Db"), "body": layer(20, 24, 3, 1 + bob, HERO),
               "lantern": layer(20, 24, 13 + swing, 17 + bob, LANTERN)} for stride, bob, swing in poses]
    return animated(frames, {"idle": (0, 1, 450), "walk": (2, 5, 110)}, (10, 23))


def monster(bodies: list[Canvas], eyes: list[Canvas], milliseconds: int, feet: tuple[int, int]) -> bytes:
    return animated([{"body": body, "eyes": pair} for body, pair in zip(bodies, eyes)],
                    {"walk": (0, len(bodies) - 1, milliseconds)}, feet)


def walker(picture: str, far: str, near: str, eyes: str, milliseconds: int) -> bytes:
    bodies = [legs(14, 17, (5, 13), stride, far, near) for stride in STRIDE]
    for body, stride in zip(bodies, STRIDE):
        body.stamp(1, stride != 0, picture)
    return monster(bodies, [layer(14, 17, 6, 4 + (stride != 0), eyes) for stride in STRIDE], milliseconds, (6, 16))


def ghost() -> bytes:
    lifts = (0, 1, 2, 1)
    return monster([layer(12, 18, 0, lift, f"{GHOST} {hem}") for lift, hem in zip(lifts, HEMS)],
                   [layer(12, 18, 6, lift + 4, "A..A") for lift in lifts], 170, (6, 18))


def bat() -> bytes:
    bodies, lifts = [], (2, 1, 0, 1)
    for wing, lift in zip((0, 1, 2, 1), lifts):
        body = layer(17, 18, 0, lift, WINGS[wing])
        body.stamp(11, lift, " ".join(row[::-1] for row in WINGS[wing].split()))
        body.stamp(6, lift + 2, BAT)
        bodies.append(body)
    return monster(bodies, [layer(17, 18, 7, lift + 5, "y.y") for lift in lifts], 80, (8, 18))


def pumpkin(canvas: Canvas, cx: float, cy: float, rx: float, ry: float) -> None:
    for offset in (-0.55, 0.55, -0.25, 0.25, 0):
        half = rx * (0.45 if offset else 0.3)
        for x, y in oval(cx + offset * rx, cy, half, ry * (1 - 0.2 * abs(offset))):
            ridge = abs(x + 0.5 - cx - offset * rx) / half
            canvas.put(x, y, shade(FIRE[:4], 2.7 - 1.2 * ridge**2 - 0.9 * (y - cy) / ry + 0.3 * offset, x, y, 0))
    canvas.stamp(round(cx) - 1, round(cy - ry) - 2, ".gG fg. fg.")


def brute() -> bytes:
    face = "w....w... ww...ww.. wyy..wyy. ......... y.y.y.y.y ywwwwwwwy .yy.y.yy."
    bodies = []
    for stride in STRIDE:
        body, bob = Canvas(28, 32), stride != 0
        for side in (1, -1):
            body.stroke((13 + 2 * side, 24), (13 + 3 * side - side * stride, 30 - (side > 0 and not bob)), 1.5, EARTH[2])
            body.stroke((13 + 5 * side, 18 + bob), (13 + 10 * side, 24 + side * stride), 1.3, LEAF[1])
            body.ellipse(13 + 10 * side, 25 + side * stride, 2.5, 2.5, LEAF[2])
        for x, y in oval(13, 21 + bob, 6, 5.5):
            body.put(x, y, shade(EARTH, 3 + (x - 13) / 7 - (x % 3 == 0), x, y, 0))
        pumpkin(body, 14, 10 + bob, 10, 8)
        bodies.append(body)
    return monster(bodies, [layer(28, 32, 11, 7 + (stride != 0), face) for stride in STRIDE], 220, (13, 31))


def draw() -> dict[str, bytes]:
    return {"hero": hero(), "ghoul": walker(GHOUL, "vf", "Vg", ".l..l", 190), "ghost": ghost(), "bat": bat(),
            "bones": walker(BONES, "SS", "cc", "o..o", 140), "brute": brute()}
