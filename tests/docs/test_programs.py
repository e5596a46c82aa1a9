"""Installs the library and its manual from SCENE2D_BUILD, and does what the manual tells a reader to do."""

import os
import re
import shutil
import tempfile
import unittest
from pathlib import Path

from manual import PAGES, ROOT, c_blocks, links, read, run

TUTORIAL = ROOT / "docs/tutorial.md"
EXAMPLE = ROOT / "examples/tutorial"


def compile_commands(page):
    return re.findall(r"\bcc \w+\.c [^`\n]*", read(page))


def add_step(game, step):
    """The code goes above game_start(), which then ends by calling the code's last function."""
    last = re.findall(r"^static void (\w+)\(", step, re.MULTILINE)[-1]
    return game.replace("void game_start(", f"{step}\nvoid game_start(").removesuffix("}\n") + f"    {last}(g);\n}}\n"


class Programs(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)
        run("cmake", "--install", os.environ.get("SCENE2D_BUILD", ROOT / "build"), "--prefix", cls.folder)
        cls.packages = next(cls.folder.rglob("scene2d.pc")).parent

    def shell(self, command):
        environment = {"PKG_CONFIG_PATH": str(self.packages), "SDL_VIDEODRIVER": "offscreen"}
        return run("sh", "-c", command, cwd=self.folder, **environment)

    def write(self, name, code):
        (self.folder / name).write_text(code, encoding="utf-8")

    def test_no_link_leaves_the_installed_manual(self):
        manual = self.folder.resolve() / "share/doc/scene2d"
        for page in (manual / source.relative_to(ROOT) for source in PAGES):
            for link in links(page):
                with self.subTest(page=page.name, link=link):
                    target = (page.parent / link.partition("#")[0]).resolve()
                    self.assertTrue(target.is_relative_to(manual) and target.exists(), "This is not installed.")

    def test_the_readme_program_runs_and_no_call_fails(self):
        readme = ROOT / "README.md"
        (command,) = compile_commands(readme)
        # The program checks nothing, to be short. This adds the check, after its main() has returned.
        report = "#include <stdio.h>\n__attribute__((destructor)) static void end(void) { puts(s2d_last_error()); }\n"
        self.write("hello.c", c_blocks(readme)[0].code + report)
        self.assertEqual(self.shell(f"{command.replace('cc ', 'cc -Wall -Wextra -Werror ')}"), "\n")

    def test_each_step_of_the_tutorial_runs_and_the_last_is_the_example(self):
        self.maxDiff = None
        header, main, game, *steps, test = (block.code for block in c_blocks(TUTORIAL))
        play_command, test_command = compile_commands(TUTORIAL)
        shutil.copytree(EXAMPLE / "art", self.folder / "art")
        for name, code in {"game.h": header, "main.c": main, "test.c": test}.items():
            self.assertEqual(code, read(EXAMPLE / name))
            self.write(name, code)
        # With no display the window stays open for some seconds, which only the finished game waits for.
        self.write("main.c", main.replace("g->jump =", "s2d_window_close(window);\ng->jump ="))
        for step in [None, *steps]:
            game = add_step(game, step) if step else game
            self.write("game.c", game)
            self.shell(play_command)
        self.assertEqual(game, read(EXAMPLE / "game.c"))
        self.write("main.c", main)
        self.shell(play_command)
        self.assertEqual(self.shell(test_command), "ok\n")
