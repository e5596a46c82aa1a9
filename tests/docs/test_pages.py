"""The names and links in the manual exist, and its snippets compile."""

import re
import tempfile
import unittest
from pathlib import Path

from headers import read_headers
from manual import PAGES, ROOT, c_blocks, links, prose, read, run

NAME = re.compile(r"\b(?:s2d|S2D)_\w+")
# Includes, and definitions that start at the margin: the rest of a snippet goes into a function.
FILE_SCOPE = re.compile(r"^#include .*|^typedef .*;$|^(?:static|typedef|int main)\b.*\{\n(?:.*\n)*?\}.*", re.MULTILINE)


def anchors(page):
    titles = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def as_source(block):
    def at(offset):
        return f'\n#line {block.line + block.code.count(chr(10), 0, offset)} "{block.page}"\n'

    outside = "".join(at(match.start()) + match[0] for match in FILE_SCOPE.finditer(block.code))
    inside = FILE_SCOPE.sub(lambda match: "\n" * match[0].count("\n"), block.code)
    return f"{outside}\nint snippet(void) {{{at(0)}{inside}return 0;\n}}\n"


class Pages(unittest.TestCase):
    def test_every_name_exists(self):
        known = {item.name.split(".")[-1] for item in read_headers(ROOT / "include")}
        known |= set(NAME.findall(read(ROOT / "include/scene2d/material.h")))  # its comment lists the GLSL names
        for page in PAGES:
            for name in sorted(set(NAME.findall(read(page))) - known):
                with self.subTest(page=page.name, name=name):
                    is_prefix = name.endswith("_") and any(other.startswith(name) for other in known)
                    self.assertTrue(is_prefix, "No header declares this.")

    def test_every_link_leads_somewhere(self):
        for page in PAGES:
            for link in links(page):
                with self.subTest(page=page.name, link=link):
                    path, _, anchor = link.partition("#")
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists(), "There is no such file.")
                    self.assertTrue(not anchor or anchor in anchors(target), "There is no such heading.")

    def test_every_page_begins_with_its_title(self):
        self.assertEqual([page.name for page in PAGES if not read(page).startswith("# ")], [])

    def test_the_readme_lists_every_page(self):
        readme, *others = PAGES
        self.assertFalse(set(others) - {ROOT / link for link in links(readme)})

    def test_every_snippet_compiles(self):
        blocks = [block for page in PAGES if page.name != "tutorial.md" for block in c_blocks(page)]
        with tempfile.TemporaryDirectory() as folder:
            files = [Path(folder, f"{number}.c") for number in range(len(blocks))]
            for file, block in zip(files, blocks):
                file.write_text(as_source(block), encoding="utf-8")
            prelude = Path(__file__).with_name("prelude.h")
            options = ["-std=c11", "-fsyntax-only", "-Wall", "-Wno-unused", "-Werror", "-include", prelude]
            run("cc", *options, f"-I{ROOT / 'include'}", f"-I{ROOT / 'tests'}", *files)
