"""Seeds of the truetype target, and the binary one of bmfont."""
import io
import struct

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection, newTable
from fontTools.ttLib.tables._k_e_r_n import KernTable_format_0

CHARACTERS = {" ": "space", "A": "A", "V": "V", "O": "O", "f": "f", "i": "i", ".": "period", "\u0301": "acute",
              "Á": "Aacute", "א": "alef", "\U0001F680": "rocket"}
NAMES = [".notdef", *CHARACTERS.values(), "f_i"]
FEATURES = """
markClass acute <anchor 100 0> @TOP;
feature liga { sub f i by f_i; } liga;
feature ccmp { sub Aacute' space by A acute; } ccmp;
feature kern { pos A V -80; } kern;
feature mark { pos base O <anchor 250 700> mark @TOP; } mark;
"""


def draw(pen, name, curve):
    if name != "space":
        pen.moveTo((50, 0))
        pen.lineTo((450, -20 * len(name)))
        curve((520, 400), (300, 720), (120, 650))
        pen.closePath()


def start(is_truetype):
    builder = FontBuilder(1000, isTTF=is_truetype)
    builder.setupGlyphOrder(NAMES)
    builder.setupCharacterMap({ord(character): name for character, name in CHARACTERS.items()})
    return builder


def finish(builder):
    builder.setupHorizontalMetrics({name: (0 if name == "acute" else 550, 50) for name in NAMES})
    builder.setupHorizontalHeader(ascent=800, descent=-200, lineGap=50)
    builder.updateHead(created=3_000_000_000, modified=3_000_000_000)
    builder.font.recalcTimestamp = False
    return builder.font


def truetype(features):
    builder = start(True)
    glyphs = {}
    for name in NAMES:
        pen = TTGlyphPen(glyphs)
        if name == "Aacute":
            pen.addComponent("A", (1, 0, 0, 1, 0, 0))
            pen.addComponent("acute", (0.5, 0.1, 0, 0.25, 100, 750))
        else:
            draw(pen, name, pen.qCurveTo)
        glyphs[name] = pen.glyph()
    builder.setupGlyf(glyphs)
    if features:
        builder.addOpenTypeFeatures(features)
    else:
        pairs = KernTable_format_0()
        pairs.coverage, pairs.kernTable = 1, {("A", "V"): -80}
        kern = builder.font["kern"] = newTable("kern")
        kern.version, kern.kernTables = 0, [pairs]
    return finish(builder)


def compact():
    builder = start(False)
    programs = {}
    for name in NAMES:
        pen = T2CharStringPen(550, None)
        draw(pen, name, pen.curveTo)
        programs[name] = pen.getCharString()
    builder.setupCFF("Seed", {}, programs, {})
    return finish(builder)


def saved(font):
    file = io.BytesIO()
    font.save(file)
    return file.getvalue()


def binary_bmfont():
    blocks = [
        struct.pack("<hBB10x", 12, 0x40, 0) + b"Seed\0",
        struct.pack("<5H5B", 14, 11, 64, 64, 2, 0, 0, 0, 0, 0),
        b"a.png\0b.png\0",
        b"".join(struct.pack("<I4H3h2B", ord(c), 9 * i, 1, 8, 10, 0, 1, 8, i % 2, 15) for i, c in enumerate("AVO ")),
        struct.pack("<IIh", 65, 86, -2),
    ]
    return b"BMF\3" + b"".join(struct.pack("<BI", i + 1, len(block)) + block for i, block in enumerate(blocks))


def seeds():
    collection = TTCollection()
    collection.fonts = [truetype(None), truetype(None)]
    return {
        "truetype/glyf.ttf": saved(truetype(FEATURES)),
        "truetype/cff.otf": saved(compact()),
        "truetype/kern.ttc": saved(collection),
        "bmfont/binary.fnt": binary_bmfont(),
    }
