"""The manual shows what it describes, in pictures that can be drawn again."""

import runpy
import unittest

from manual import PAGES, ROOT, links

IMAGES = ROOT / "docs/images"
GALLERY = ROOT / "docs/examples.md"
NOT_ABOUT_ANYTHING_VISIBLE = set("architecture benchmark building changelog cocos2d-x compatibility development".split())
# tests/bench/chart.py draws the first, and the second is its own source.
DIAGRAMS = {"performance.svg", "transforms.svg"}


def pictures(page):
    return {(page.parent / link).name for link in links(page) if (page.parent / link).parent == IMAGES}


class Pictures(unittest.TestCase):
    def setUp(self):
        self.files = {file.name for file in IMAGES.iterdir()}

    def test_every_page_about_something_visible_has_a_picture(self):
        self.assertEqual({page.stem for page in PAGES if not pictures(page)} - NOT_ABOUT_ANYTHING_VISIBLE, set())

    def test_every_picture_is_used(self):
        self.assertEqual(self.files, set().union(*map(pictures, PAGES)))

    def test_every_picture_has_a_generator(self):
        drawn = runpy.run_path(ROOT / "examples/draw_pictures.py")["NAMES"]
        self.assertEqual(self.files, {f"{name}.png" for name in drawn} | DIAGRAMS)

    def test_the_gallery_has_every_example(self):
        self.assertEqual(pictures(GALLERY), {f"{source.stem}.png" for source in ROOT.glob("examples/topics/*.c")})
