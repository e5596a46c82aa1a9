"""Runs check.py on a small API, edited in each way that it must refuse or allow."""

import tempfile
import unittest
from pathlib import Path

from check import check
from headers import ApiError

HEADERS = {
    "all.h": "#pragma once\n#include <lib/things.h>\n#include <lib/more.h>\n",
    "more.h": "#pragma once\nvoid s2d_more(void);\n",
    "base.h": "#pragma once\n#include <stdbool.h>\n#include <stdint.h>\n#define S2D_API\n",
    "things.h": """#pragma once
#include <lib/base.h>
#define S2D_VERSION "1.2.0"
#define S2D_MAX_THINGS 100
#define S2D_FOREVER (-1)
#define S2D_ID(tile) ((tile) & 15)
typedef uint32_t s2d_tile;
typedef struct s2d_thing s2d_thing;
typedef void (*s2d_call_fn)(void *user);
typedef struct s2d_desc { float x, y; bool on; int cells[3]; unsigned bits : 2; const s2d_thing *next; } s2d_desc;
typedef enum s2d_fit { S2D_FIT_A, S2D_FIT_B, S2D_FIT_C = 7 } s2d_fit;
typedef enum s2d_show { S2D_SHOW_A = 1, S2D_SHOW_B = 2, S2D_SHOW_ALL = 3 } s2d_show;
S2D_API bool s2d_move(s2d_thing *thing, float x, float y);
S2D_API const char *s2d_print(const char *format, ...);
extern const int s2d_count;
""",
}

# In things.h: the old text, the new text, and the name that the changelog must give.
BREAKS = [
    ("s2d_move", "s2d_shift", "s2d_move"),
    ("float y)", "double y)", "s2d_move"),
    ("float y)", "float y, float z)", "s2d_move"),
    ("float x, float y", "float y, float x", "s2d_move"),
    ("bool s2d_move", "void s2d_move", "s2d_move"),
    ("(const char *format", "(char *format", "s2d_print"),
    (", ...", "", "s2d_print"),
    ("const int s2d_count", "const long s2d_count", "s2d_count"),
    ("bool on; ", "", "s2d_desc.on"),
    ("bool on", "int on", "s2d_desc.on"),
    ("cells[3]", "cells[4]", "s2d_desc.cells"),
    ("bits : 2", "bits : 1", "s2d_desc.bits"),
    ("float x, y", "float y, x", "s2d_desc"),
    ("bool on;", "bool early, on;", "s2d_desc"),
    ("struct s2d_desc", "union s2d_desc", "s2d_desc"),
    ("S2D_FIT_B, ", "", "S2D_FIT_B"),
    ("S2D_FIT_B", "S2D_FIT_NEW, S2D_FIT_B", "S2D_FIT_B"),
    ("= 7", "= 8", "S2D_FIT_C"),
    ("ALL = 3", "ALL = 6", "S2D_SHOW_ALL"),
    ("uint32_t s2d_tile", "uint64_t s2d_tile", "s2d_tile"),
    ("(void *user)", "(void)", "s2d_call_fn"),
    ("} s2d_desc;", "} s2d_options;", "s2d_desc"),
    ("(-1)", "(-2)", "S2D_FOREVER"),
    ("& 15", "& 7", "S2D_ID"),
    ("THINGS 100", "THINGS 99", "S2D_MAX_THINGS"),
    ("extern", "#undef S2D_FOREVER\nextern", "S2D_FOREVER"),
    ('#define S2D_VERSION "1.2.0"', "", "S2D_VERSION"),
    ("typedef enum s2d_fit { S2D_FIT_A, S2D_FIT_B, S2D_FIT_C = 7 } s2d_fit;", "", "s2d_fit"),
]

# Additions, and other spellings.
HARMLESS = [
    ("extern", "void s2d_new(void);\nextern"),
    ("*next;", "*next; int late;"),
    ("= 7", "= 7, S2D_FIT_D"),
    ("S2D_SHOW_ALL = 3", "S2D_SHOW_C = 4, S2D_SHOW_ALL = 7"),
    ("THINGS 100", "THINGS (1 << 10)"),
    ("*thing,", "*item,"),
    ('"1.2.0"', '"1.3.0"'),
    ("float x, y;", "/** Across. */ float x;\n float y; /**< Up. */"),
    ("const s2d_thing *next", "const struct s2d_thing *next"),
    ("S2D_FIT_B,", "S2D_FIT_B = 1,"),
    ("THINGS 100", "THINGS (10 * 10)"),
]


class Check(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="an api ")
        self.addCleanup(folder.cleanup)
        self.root = Path(folder.name)
        for name in "include/lib", "tests/api", "docs":
            (self.root / name).mkdir(parents=True)
        for name, text in HEADERS.items():
            self.write(name, text)
        self.log("")
        self.baseline = self.root / "tests/api/baseline.txt"
        self.baseline.write_text('lib/things.h\tmacro\tS2D_VERSION\t"1.1.0"\n')
        self.assertIsNone(self.check(update=True))
        self.released = self.baseline.read_text()

    def write(self, name, text):
        (self.root / "include/lib" / name).write_text(text)

    def edit(self, old, new, name="things.h"):
        self.assertEqual(HEADERS[name].count(old), 1)
        self.write(name, HEADERS[name].replace(old, new))

    def log(self, text):
        (self.root / "docs/changelog.md").write_text(f"# Changelog\n\n{text}\n")

    def check(self, update=False):
        return check(self.root, update)

    def assert_needs_entry(self, name):
        self.log("")
        self.assertTrue((self.check(update=True) or "").startswith(f"{name}: "))
        self.assertEqual(self.baseline.read_text(), self.released)
        self.log(f"## 1.10.0\n\n### Upgrading\n\n| Uses `{name}`. | Do this. |\n\n## 1.2.0")
        self.assertIsNone(self.check())

    def test_a_break_passes_only_with_an_entry(self):
        for old, new, name in BREAKS:
            with self.subTest(old=old, new=new):
                self.edit(old, new)
                self.assert_needs_entry(name)

    def test_an_entry_of_a_released_version_or_for_another_name_is_no_excuse(self):
        self.edit("float x, y; bool on;", "float y, x; int on;")
        both = "s2d_desc s2d_desc.on"
        misplaced = [f"## 1.3.0\n## 1.2.0\n{both}", f"## 1.1.9\n{both}", both]
        for entry in [*misplaced, "## 1.3.0\ns2d_desc.on", "## 1.3.0\ns2d_desc", f"## 1.3.0\n{both}ly on"]:
            with self.subTest(entry=entry):
                self.log(entry)
                self.assertIn("breaks programs written for 1.2.0", self.check() or "")

    def test_what_breaks_nothing_needs_no_entry_and_no_update(self):
        for old, new in HARMLESS:
            with self.subTest(old=old, new=new):
                self.edit(old, new)
                self.assertIsNone(self.check())
                self.assertEqual(self.baseline.read_text(), self.released)

    def test_a_release_protects_its_additions_and_uses_up_its_entries(self):
        self.edit('"1.2.0"', '"1.3.0"\nvoid s2d_new(void);')
        self.log("## 1.3.0\n`s2d_new()` is new.")
        self.assertIsNone(self.check(update=True))
        self.write("things.h", HEADERS["things.h"])
        self.assertIn("s2d_new: the function is gone", self.check() or "")

    def test_a_header_and_its_includes_must_stay(self):
        self.edit("#include <lib/more.h>\n", "", "all.h")
        self.assert_needs_entry("more.h")
        (self.root / "include/lib/more.h").unlink()
        self.log("## 1.3.0\ns2d_more")
        self.assertIn("more.h: the header is gone", self.check() or "")

    def test_a_declaration_moves_only_where_its_old_header_reaches(self):
        self.write("new.h", HEADERS["more.h"])
        self.write("more.h", "#include <lib/new.h>\n")
        self.assertIsNone(self.check())
        self.write("more.h", "")
        self.assert_needs_entry("s2d_more")

    def test_the_baseline_names_no_path(self):
        self.assertNotIn(self.root.name, self.released)

    def test_what_cannot_be_read_is_an_error(self):
        for old, new, message in [("extern", "not C", "do not compile"), ("enum s2d_fit", "enum", "a tag")]:
            self.edit(old, new)
            self.assertRaisesRegex(ApiError, message, self.check)
        self.write("things.h", HEADERS["things.h"])
        for text, message in [(self.released + "<<<<<<< a conflict\n", "no declaration"), ("", "no S2D_VERSION")]:
            self.baseline.write_text(text)
            self.assertRaisesRegex(ApiError, message, self.check)
        self.baseline.unlink()
        self.assertRaises(OSError, self.check)
