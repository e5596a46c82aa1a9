"""Seeds of the image target."""
import io
import struct
import zlib

from PIL import Image

TURNED = b"Exif\0\0II*\0" + struct.pack("<IH2H3I", 8, 1, 274, 3, 1, 6, 0)


def picture(mode, size=(19, 11)):
    image = Image.new("RGBA", size)
    image.putdata([(x * 13 % 256, y * 23 % 256, x // 4 * y * 9 % 256, 255 - x * 5) for y in range(size[1]) for x in range(size[0])])
    return image.convert("RGB").quantize(7) if mode == "P" else image.convert(mode)


def saved(mode, form, **options):
    file = io.BytesIO()
    picture(mode).save(file, form, **options)
    return file.getvalue()


def png(depth, colour, interlaced=False, level=0, before=(), after=()):
    """5 x 5, with each filter. Level 0 leaves the rows open to changes."""
    bits = depth * {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}[colour]
    passes = [(1, 1), (1, 1), (2, 1), (1, 2), (3, 1), (2, 3), (5, 2)] if interlaced else [(5, 5)]
    rows = b"".join(bytes([y % 5, *(i * 37 % 256 for i in range((w * bits + 7) // 8))]) for w, h in passes for y in range(h))
    data = zlib.compress(rows, level)
    if before:
        data = data[2:-4]
    header = struct.pack(">IIBBBBB", 5, 5, depth, colour, 0, 0, interlaced)
    chunks = [*before, (b"IHDR", header), *after, (b"IDAT", data[:9]), (b"IDAT", data[9:]), (b"IEND", b"")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body)) for kind, body in chunks)


def bmp(depth, compression, pixels, table, header_size=40):
    """4 x 2. `table` is the palette or the masks."""
    if header_size == 12:
        header = struct.pack("<IHHHH", 12, 4, 2, 1, depth)
    else:
        header = struct.pack("<IiiHHI20x", header_size, 4, 2, 1, depth, compression)
    start = 14 + len(header) + len(table)
    return b"BM" + struct.pack("<I4xI", start + len(pixels), start) + header + table + pixels


def extreme_jpeg(progressive):
    """Two grey blocks, with 16-bit quantizers, the longest codes and the widest coefficients."""
    def segment(marker, body):
        return bytes([255, marker]) + struct.pack(">H", len(body) + 2) + body

    def table(number, short, long):
        return bytes([number, 1, *bytes(14), 1, short, long])

    band = [0, 0, 13] if progressive else [0, 63, 0]
    return b"".join([
        b"\xff\xd8",
        segment(0xDB, b"\x10" + b"\x7f\xf0" * 64),
        segment(0xC2 if progressive else 0xC0, struct.pack(">BHH4B", 8, 8, 16, 1, 1, 0x11, 0)),
        segment(0xC4, table(0, 14, 15) + table(16, 0, 15)),
        segment(0xDA, bytes([1, 1, 0, *band])) + b"\x7f\xfe\x3f\xfe",
        segment(0xDA, bytes([1, 1, 0, 1, 63, 13])) + b"\x80\0\x7f\xfe\0" if progressive else b"",
        b"\xff\xd9",
    ])


def big_endian_tiff():
    """2 x 2, of 16-bit grey with premultiplied alpha, bottom row first."""
    fields = {256: 2, 257: 2, 258: 16, 259: 1, 262: 0, 273: 8, 274: 4, 277: 2, 278: 2, 279: 16, 284: 1, 338: 1, 339: 1}
    entries = b"".join(struct.pack(">HHIH2x", tag, 3, 1, value) for tag, value in fields.items())
    return b"MM\0*" + struct.pack(">I", 24) + bytes(range(0, 256, 16)) + struct.pack(">H", len(fields)) + entries


def seeds():
    palette = bytes(range(0, 240, 10))
    return {
        "image/rgba-packed.png": saved("RGBA", "PNG"),
        "image/rgb16-keyed.png": png(16, 2, after=[(b"tRNS", bytes(6))]),
        "image/grey2-interlaced.png": png(2, 0, interlaced=True, after=[(b"tRNS", bytes(2))]),
        "image/grey-alpha.png": png(8, 4, level=9, after=[(b"gAMA", bytes(4))]),
        "image/palette4.png": png(4, 3, after=[(b"PLTE", palette), (b"tRNS", b"\0\x80")]),
        "image/xcode.png": png(8, 6, before=[(b"CgBI", bytes(4))]),
        "image/baseline.jpg": saved("RGB", "JPEG", subsampling=2, optimize=True),
        "image/progressive.jpg": saved("RGB", "JPEG", subsampling=1, progressive=True),
        "image/grey-restarts.jpg": saved("L", "JPEG", optimize=True).replace(b"\xff\xda", b"\xff\xdd\0\4\0\6\xff\xda"),
        "image/extreme.jpg": extreme_jpeg(False),
        "image/extreme-progressive.jpg": extreme_jpeg(True),
        "image/cmyk.jpg": saved("CMYK", "JPEG", optimize=True, quality=20),
        "image/transparent.gif": saved("P", "GIF", transparency=2, comment=b"seed", interlace=False),
        "image/animated.gif": saved("P", "GIF", save_all=True, append_images=[picture("P", (5, 5))], loop=0),
        "image/rgb.bmp": bmp(24, 0, palette, b""),
        "image/core.bmp": bmp(1, 0, b"\xa0\0\0\0\x50\0\0\0", palette[:6], header_size=12),
        "image/runs8.bmp": bmp(8, 1, b"\1\2\0\3\1\2\3\0\0\0\0\2\1\0\2\1\0\1", palette),
        "image/runs4.bmp": bmp(4, 2, b"\4\x12\0\0\0\4\x12\x34\0\1", palette),
        "image/masks16.bmp": bmp(16, 3, palette[:16], struct.pack("<3I", 0xF800, 0x7E0, 0x1F)),
        "image/masks32.bmp": bmp(32, 3, bytes(range(32)), struct.pack("<4I", 0xFF, 0xFF00, 0xFF0000, 0xFF << 24), 56),
        "image/rgba-runs.tga": saved("RGBA", "TGA", compression="tga_rle"),
        "image/palette.tga": saved("P", "TGA", id_section=b"seed"),
        "image/grey-alpha.tga": saved("LA", "TGA", orientation=1),
        "image/mirrored16.tga": struct.pack("<3B9x2H2B", 0, 0, 2, 4, 3, 16, 16) + palette,
        "image/turned.jpg": saved("L", "JPEG", optimize=True, quality=20, exif=TURNED),
        "image/formats/lossy.webp": saved("RGBA", "WEBP", exif=TURNED),
        "image/formats/lossless.webp": saved("RGBA", "WEBP", lossless=True),
        "image/formats/animated.webp": saved("RGBA", "WEBP", save_all=True, append_images=[picture("L")]),
        "image/formats/rgba-lzw.tif": saved("RGBA", "TIFF", compression="tiff_lzw", tiffinfo={317: 2}),
        "image/formats/rgb-packbits.tif": saved("RGB", "TIFF", compression="packbits", strip_size=200),
        "image/formats/grey-plain.tif": saved("L", "TIFF"),
        "image/formats/grey16-big-endian.tif": big_endian_tiff(),
        "image/formats/grey-deflate.tif": saved("LA", "TIFF", compression="tiff_adobe_deflate", strip_size=200),
    }
