"""Seeds of the truetype target, and the binary one of bmfont."""
import io
import struct

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection, newTable
from fontTools.ttLib.tables._k_e_r_n import KernTable_format_0
from fontTools.ttLib.tables.DefaultTable import DefaultTable
from PIL import Image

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


def finish(builder, bearing=50):
    builder.setupHorizontalMetrics({name: (0 if name == "acute" else 550, bearing) for name in NAMES})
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


def rectangles(*boxes):
    pen = TTGlyphPen(None)
    for left, bottom, right, top in boxes:
        pen.moveTo((left, bottom))
        for corner in (left, top), (right, top), (right, bottom):
            pen.lineTo(corner)
        pen.closePath()
    return pen.glyph()


def layers():
    """A has overlapping contours. The rocket is red, translucent blue across its top, and the text's colour beside."""
    builder = start(True)
    glyphs = {name: rectangles() for name in NAMES}
    glyphs |= {"A": rectangles((50, 0, 250, 800), (50, 300, 550, 500)), "V": rectangles((50, 0, 450, 800)),
               "O": rectangles((50, 400, 450, 800)), "f": rectangles((50, -200, 450, 0))}
    builder.setupGlyf(glyphs)
    builder.setupCOLR({"rocket": [("V", 0), ("O", 1), ("f", 0xFFFF)]})
    builder.setupCPAL([[(1, 0, 0, 1), (0, 0, 1, 0.5)]])
    return finish(builder)


def paints():
    """COLR version 1, on squares of one em. The tests of text say what each letter shows."""
    builder = start(True)
    glyphs = {name: rectangles() for name in NAMES}
    glyphs |= {"alef": rectangles((0, 0, 1000, 1000)), "acute": rectangles((0, 0, 500, 250))}
    builder.setupGlyf(glyphs)
    red, blue, green = ({"Format": 2, "PaletteIndex": index, "Alpha": 1} for index in range(3))

    def line(extend):
        return {"Extend": extend, "ColorStop": [(1, 1), (0, 0)]}

    def clip(paint, glyph="alef"):
        return {"Format": 10, "Glyph": glyph, "Paint": paint}

    def composite(mode, source, backdrop):
        return {"Format": 32, "CompositeMode": mode, "SourcePaint": source, "BackdropPaint": backdrop}

    turned = {"Format": 26, "angle": 90, "centerX": 500, "centerY": 500, "Paint": clip(red, "acute")}
    shrunk = {"Format": 14, "dx": 0, "dy": 750, "Paint": {"Format": 20, "scale": 0.5, "Paint": clip(blue, "acute")}}
    skewed = {"Format": 28, "xSkewAngle": -45, "ySkewAngle": 0, "Paint": clip(green, "acute")}
    builder.setupCOLR({
        "A": clip({"Format": 4, "ColorLine": line("reflect"), "x0": 0, "y0": 0, "x1": 500, "y1": 0, "x2": 0, "y2": 9}),
        "O": clip({"Format": 6, "ColorLine": line("pad"), "x0": 500, "y0": 500, "r0": 0, "x1": 500, "y1": 500, "r1": 400}),
        "V": clip({"Format": 8, "ColorLine": line("repeat"), "centerX": 500, "centerY": 500, "startAngle": 0, "endAngle": 180}),
        "f": {"Format": 1, "Layers": [turned, shrunk, skewed]},
        "i": composite("src_in", {"Format": 11, "Glyph": "A"}, clip(green, "acute")),
        "rocket": composite("screen", clip(red, "acute"), {"Format": 12, "Transform": (1, 0, 0, 0.5, 0, 0), "Paint": clip(blue)}),
        "period": {"Format": 11, "Glyph": "period"},
    }, version=1, clipBoxes={"i": (0, 0, 1000, 1000)})
    builder.setupCPAL([[(1, 0, 0, 1), (0, 0, 1, 1), (0, 1, 0, 1)]])
    return finish(builder, bearing=0)


def bitmaps():
    """No outlines. The rocket is a PNG of one em, with a red left half and a blue right one."""
    picture, png = Image.new("RGBA", (20, 20), "red"), io.BytesIO()
    picture.paste("blue", (10, 0, 20, 20))
    picture.save(png, "PNG")
    data = struct.pack(">2B2bBI", 20, 20, 0, 20, 20, len(png.getvalue())) + png.getvalue()
    rocket = NAMES.index("rocket")
    index = struct.pack(">HHIHHIII", rocket, rocket, 8, 1, 17, 4, 0, len(data))
    strike = struct.pack(">4I24x2H4B", 56, len(index), 1, 0, rocket, rocket, 20, 20, 32, 1)
    font = finish(start(True))
    for tag, content in ("CBLC", struct.pack(">2HI", 3, 0, 1) + strike + index), ("CBDT", b"\0\3\0\0" + data):
        font[tag] = DefaultTable(tag)
        font[tag].data = content
    font["maxp"] = DefaultTable("maxp")
    font["maxp"].data = struct.pack(">IH", 0x5000, len(NAMES))
    return font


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
        "truetype/layers.ttf": saved(layers()),
        "truetype/paints.ttf": saved(paints()),
        "truetype/unicode/bitmaps.ttf": saved(bitmaps()),
        "bmfont/binary.fnt": binary_bmfont(),
    }
