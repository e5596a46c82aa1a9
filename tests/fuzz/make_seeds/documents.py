"""Seeds of the atlas, map, particles and text targets that hold packed or binary data."""
import base64
import gzip
import plistlib
import struct
import subprocess
import zlib

import images


def cocos_atlas():
    return {
        "frames": {
            "run0": {"x": 0, "y": 40, "width": 8, "height": 9, "offsetX": 0.5, "originalWidth": -10, "originalHeight": 9},
            "run1": {"frame": "{{1,2},{10,20}}", "offset": "{1,-1}", "sourceSize": "{14,24}", "rotated": True},
            "é": {"textureRect": "{{30,0},{16,16}}", "spriteSize": "{16,16}", "spriteOffset": "{0,0}",
                  "spriteSourceSize": "{16,16}", "textureRotated": False, "anchor": "{0.5,0}", "aliases": ["walk"]},
        },
        "metadata": {"format": 3, "size": "{64,64}", "realTextureFileName": "a.png", "premultiplyAlpha": False,
                     "target": {"textureFileName": "a", "textureFileExtension": "png"}},
    }


def emitter(**more):
    return {
        "maxParticles": 12.0, "emissionRate": 40, "duration": -1, "particleLifespan": 0.5, "particleLifespanVariance": 0.25,
        "emitterType": 0, "positionType": 1, "yCoordFlipped": -1, "angle": 90, "angleVariance": 20, "speed": 50,
        "speedVariance": 5, "gravityx": 3, "gravityy": -9, "sourcePositionVariancex": 4, "radialAcceleration": 6,
        "tangentialAcceleration": 7, "rotationIsDir": True, "rotationStart": 5, "rotationEnd": 50, "startParticleSize": 6,
        "finishParticleSize": 2, "finishParticleSizeVariance": 3, "startColorAlpha": 1, "blendFuncSource": 1,
        "blendFuncDestination": 771, **more,
    }


def encoded(content):
    return base64.b64encode(content).decode()


def packed_map():
    cells = struct.pack("<4I", 1, 2, 0, 0x80000001)
    zstd = subprocess.run(["zstd", "--no-check"], input=cells, capture_output=True, check=True).stdout
    packings = {"": cells, "zlib": zlib.compress(cells), "gzip": gzip.compress(cells, mtime=0), "zstd": zstd}
    lines = [
        '<map width="2" height="2" tilewidth="2" tileheight="2" infinite="1">',
        '<tileset firstgid="1" tilewidth="2" tileheight="2">',
        f'<image format="png"><data encoding="base64">{encoded(images.png(1, 0))}</data></image>',
        "</tileset>",
        *(f'<layer><data encoding="base64" compression="{name}">{encoded(data)}</data></layer>' for name, data in packings.items()),
        '<layer><data encoding="csv"><chunk x="-32" y="31" width="1" height="2">1,2</chunk></data></layer>',
        "</map>\n",
    ]
    return "\n".join(lines).encode()


def seeds():
    tiff = encoded(gzip.compress(images.big_endian_tiff(), mtime=0))
    return {
        "atlas/formats/cocos.plist": plistlib.dumps(cocos_atlas()).replace(b"\t", b""),
        "atlas/formats/cocos-binary.plist": plistlib.dumps(cocos_atlas(), fmt=plistlib.FMT_BINARY),
        "atlas/utf16.atlas": "a.png\r\nsize:64,64\r\n\U0001F98A\r\nbounds:0,0,4,4\r\n".encode("utf-16"),
        "map/formats/packed.tmx": packed_map(),
        "particles/formats/tiff.plist": plistlib.dumps(emitter(textureImageData=tiff)).replace(b"\t", b""),
        "particles/formats/named.plist": plistlib.dumps(emitter(textureFileName="a.png")).replace(b"\t", b""),
        "particles/formats/binary.plist": plistlib.dumps(emitter(textureImageData=images.png(1, 0)), fmt=plistlib.FMT_BINARY),
        "text/wrapped.txt": b"\x00\x01\x20" + "A well-known fox\u00ADhole,\tcafe\u0301\u00A0no\u200Bbreak.\r\n\nEnd  ".encode(),
        "text/mixed.txt": b"\x0B\x0A\x18" + "abc (אב [12.5%] גד) \u2067x\u202Ey\u202C\u2069 مرحبا ١٢\u2029\u2068ש\u05B8".encode(),
        "text/scripts.txt": b"\x51\x12\x10" + "AV fi O\u0301 日本語、「か」ภาษาไทย क्षि 한\u1100\u1161 👩\u200D🚀🇫🇮❤\uFE0F".encode(),
        "text/drawn.txt": b"\x01\x00\x10" + "AV é א日".encode(),
        "text/invalid.txt": b"\x83\x2F\x0C" + b"a\xC0\xAF b\xED\xA0\x80 \xF4\x90\x80\x80\x01\x7F \xE2\x82",
    }
