"""Writes the samples of test_tiff.c through Pillow and libtiff, so that the reader is checked against another's writer."""

from pathlib import Path

from PIL import Image

WIDTH, HEIGHT = 50, 40
PREDICTOR = 317


def texel(x: int, y: int) -> tuple[int, int, int, int]:
    """Noisy enough to fill LZW's table, with runs at the bottom for PackBits."""
    if y >= 34:
        return (9, 9, 9, 9)
    return ((x * x * 7 + y * 13) % 256, (x * y * 5 + 31) % 256, (x * 3 + y * y * 11) % 256, (x * 29 + y * 53) % 256)


def main() -> None:
    folder = Path(__file__).parent
    image = Image.new("RGBA", (WIDTH, HEIGHT))
    image.putdata([texel(x, y) for y in range(HEIGHT) for x in range(WIDTH)])
    red, _, _, alpha = image.split()
    image.save(folder / "rgba-lzw.tif", compression="tiff_lzw")
    image.save(folder / "rgba-deflate-predictor.tif", compression="tiff_adobe_deflate", tiffinfo={PREDICTOR: 2})
    image.convert("RGB").save(folder / "rgb-packbits-strips.tif", compression="packbits", strip_size=1100)
    Image.merge("LA", (red, alpha)).save(folder / "grey-lzw-predictor.tif", compression="tiff_lzw", tiffinfo={PREDICTOR: 2})


if __name__ == "__main__":
    main()
