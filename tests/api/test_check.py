"""Runs check.py on a small API, edited in each way that it must refuse or allow."""

import tempfile
import unittest
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path

from check import check
from headers import ApiError

HEADERS = {
    "all.h": "#pragma once\n#include <lib/things.h>\n#include <lib/more.h>\n",
    "more.h": "#pragma once\nvoid s2d_more(void);\n",
    "base.h": "#pragma once\n#include <stdbool.h>\n#include <stdint.h>\n#define S2D_API\n",
    "things.h": """#pragma once
#include <lib/base.h>
#define S2D_VERSION "1.0.0"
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

# In things.h: the old text, the new text, and what the message must say.
BREAKS = [
    ("s2d_move", "s2d_shift", "removed: function s2d_move"),
    ("float y)", "double y)", "changed: function s2d_move"),
    ("float y)", "float y, float z)", "changed: function s2d_move"),
    ("float x, float y", "float y, float x", "changed: function s2d_move"),
    ("bool s2d_move", "void s2d_move", "changed: function s2d_move"),
    ("(const char *format", "(char *format", "changed: function s2d_print"),
    (", ...", "", "changed: function s2d_print"),
    ("const int s2d_count", "const long s2d_count", "changed: variable s2d_count"),
    ("bool on; ", "", "removed: field s2d_desc.on"),
    ("bool on", "int on", "changed: field s2d_desc.on"),
    ("cells[3]", "cells[4]", "changed: field s2d_desc.cells"),
    ("bits : 2", "bits : 1", "changed: field s2d_desc.bits"),
    ("float x, y", "float y, x", "s2d_desc: its fields must begin with x, y, on"),
    ("bool on;", "bool early, on;", "s2d_desc: its fields must begin with x, y, on"),
    ("struct s2d_desc", "union s2d_desc", "removed: struct s2d_desc"),
    ("S2D_FIT_B, ", "", "removed: value s2d_fit.S2D_FIT_B"),
    ("S2D_FIT_B", "S2D_FIT_NEW, S2D_FIT_B", "changed: value s2d_fit.S2D_FIT_B"),
    ("= 7", "= 8", "changed: value s2d_fit.S2D_FIT_C"),
    ("ALL = 3", "ALL = 6", "changed: value s2d_show.S2D_SHOW_ALL"),
    ("uint32_t s2d_tile", "uint64_t s2d_tile", "changed: typedef s2d_tile"),
    ("(void *user)", "(void)", "changed: typedef s2d_call_fn"),
    ("} s2d_desc;", "} s2d_options;", "removed: typedef s2d_desc"),
    ("(-1)", "(-2)", "changed: macro S2D_FOREVER"),
    ("& 15", "& 7", "changed: macro S2D_ID"),
    ("THINGS 100", "THINGS 99", "changed: macro S2D_MAX_THINGS"),
    ("extern", "#undef S2D_FOREVER\nextern", "removed: macro S2D_FOREVER"),
    ('#define S2D_VERSION "1.0.0"', "", "removed: macro S2D_VERSION"),
]

ADDITIONS = [
    ("extern", "void s2d_new(void);\nextern", "new: function s2d_new"),
    ("*next;", "*next; int late;", "new: field s2d_desc.late"),
    ("= 7", "= 7, S2D_FIT_D", "new: value s2d_fit.S2D_FIT_D = 8"),
    ("S2D_SHOW_ALL = 3", "S2D_SHOW_C = 4, S2D_SHOW_ALL = 7", "new: value s2d_show.S2D_SHOW_ALL = 7"),
    ("THINGS 100", "THINGS (1 << 10)", "new: macro S2D_MAX_THINGS = 1024"),
    ("*thing,", "*item,", "new: function s2d_move"),
]

NO_CHANGES = [
    ('"1.0.0"', '"1.1.0"'),
    ("float x, y;", "/** Across. */ float x;\n float y; /**< Up. */"),
    ("const s2d_thing *next", "const struct s2d_thing *next"),
    ("S2D_FIT_B,", "S2D_FIT_B = 1,"),
    ("THINGS 100", "THINGS (10 * 10)"),
]


class Check(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="an api ")
        self.addCleanup(folder.cleanup)
        self.include = Path(folder.name)
        self.baseline = self.include / "baseline.txt"
        (self.include / "lib").mkdir()
        for name, text in HEADERS.items():
            self.write(name, text)
        self.assertIsNone(self.check(update=True))
        self.released = self.baseline.read_text()

    def write(self, name, text):
        (self.include / "lib" / name).write_text(text)

    def edit(self, old, new, name="things.h"):
        self.assertEqual(HEADERS[name].count(old), 1)
        self.write(name, HEADERS[name].replace(old, new))
        self.baseline.write_text(self.released)

    def check(self, update=False):
        with redirect_stdout(StringIO()):
            return check(self.include, self.baseline, update)

    def assert_breaks(self, message):
        self.assertIn(message, self.check(update=True) or "")
        self.assertEqual(self.baseline.read_text(), self.released)

    def test_a_break_is_refused_and_leaves_the_baseline(self):
        for old, new, message in BREAKS:
            with self.subTest(old=old, new=new):
                self.edit(old, new)
                self.assert_breaks(message)
        self.assertIn(message, self.check())

    def test_an_addition_fails_until_it_is_recorded(self):
        for old, new, message in ADDITIONS:
            with self.subTest(old=old, new=new):
                self.edit(old, new)
                self.assertRegex(self.check(), f"(?s){message}.*tests/api/check.py --update")
                self.assertIsNone(self.check(update=True))
                self.assertIsNone(self.check())

    def test_another_spelling_passes(self):
        for old, new in NO_CHANGES:
            with self.subTest(old=old, new=new):
                self.edit(old, new)
                self.assertIsNone(self.check())

    def test_a_header_and_its_includes_must_stay(self):
        self.edit("#include <lib/more.h>\n", "", "all.h")
        self.assert_breaks("lib/all.h: removed: include lib/more.h")
        (self.include / "lib/more.h").unlink()
        self.assert_breaks("removed: header lib/more.h")

    def test_a_declaration_moves_only_where_its_old_header_reaches(self):
        self.write("new.h", HEADERS["more.h"])
        self.write("more.h", "")
        self.assert_breaks("lib/more.h: moved to lib/new.h")
        self.write("more.h", "#include <lib/new.h>\n")
        self.assertIsNone(self.check(update=True))

    def test_a_missing_baseline_fails(self):
        self.baseline.unlink()
        self.assertIn("--update", self.check())

    def test_the_baseline_names_no_path(self):
        self.assertNotIn(self.include.name, self.released)

    def test_what_cannot_be_read_is_an_error(self):
        for old, new, message in [("extern", "not C", "do not compile"), ("enum s2d_fit", "enum", "a tag")]:
            self.edit(old, new)
            self.assertRaisesRegex(ApiError, message, self.check)
        self.write("things.h", HEADERS["things.h"])
        self.baseline.write_text(self.released + "<<<<<<< a conflict\n")
        self.assertRaisesRegex(ApiError, "no declaration", self.check)
