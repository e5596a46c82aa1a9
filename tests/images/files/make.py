"""Writes the samples of test_tiff.c and test_webp.c through Pillow, so that they come from another program's writer."""

from pathlib import Path

from PIL import Image

WIDTH, HEIGHT = 50, 40
ORIENTATION, PREDICTOR = 274, 317


def texel(x: int, y: int) -> tuple[int, int, int, int]:
    """Noisy enough to fill LZW's table, with runs at the bottom for PackBits."""
    if y >= 34:
        return (9, 9, 9, 9)
    return ((x * x * 7 + y * 13) % 256, (x * y * 5 + 31) % 256, (x * 3 + y * y * 11) % 256, (x * 29 + y * 53) % 256)


def write_tiffs(folder: Path) -> None:
    image = Image.new("RGBA", (WIDTH, HEIGHT))
    image.putdata([texel(x, y) for y in range(HEIGHT) for x in range(WIDTH)])
    red, _, _, alpha = image.split()
    image.save(folder / "rgba-lzw.tif", compression="tiff_lzw")
    image.save(folder / "rgba-deflate-predictor.tif", compression="tiff_adobe_deflate", tiffinfo={PREDICTOR: 2})
    image.convert("RGB").save(folder / "rgb-packbits-strips.tif", compression="packbits", strip_size=1100)
    Image.merge("LA", (red, alpha)).save(folder / "grey-lzw-predictor.tif", compression="tiff_lzw", tiffinfo={PREDICTOR: 2})


def write_webps(folder: Path) -> None:
    """Opaque red on the left, and half-transparent blue on the right."""
    image = Image.new("RGBA", (32, 16), (0, 0, 255, 128))
    image.paste((255, 0, 0, 255), (0, 0, 16, 16))
    exif = Image.Exif()
    exif[ORIENTATION] = 6
    image.save(folder / "lossless.webp", lossless=True)
    image.save(folder / "lossy.webp", quality=95)
    image.save(folder / "turned.webp", lossless=True, exif=exif.tobytes())
    canvas = Image.new("RGBA", (40, 20))
    canvas.paste(image, (8, 4))
    canvas.save(folder / "animated.webp", lossless=True, save_all=True, append_images=[Image.new("RGBA", (40, 20), "lime")])


if __name__ == "__main__":
    write_tiffs(Path(__file__).parent)
    write_webps(Path(__file__).parent)
