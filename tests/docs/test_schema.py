"""The manual's JSON Schema takes the scene files that the library reads, and no bad ones."""
from __future__ import annotations

import json
import re
import unittest
from pathlib import Path
from typing import Any

try:
    from jsonschema import Draft202012Validator
except ImportError as error:
    raise unittest.SkipTest("it needs python3-jsonschema") from error

ROOT = Path(__file__).resolve().parents[2]
SCHEMA = json.loads((ROOT / "docs/scene-file.schema.json").read_text())


def errors_in(file: Any) -> list[str]:
    return [error.message[:300] for error in Draft202012Validator(SCHEMA).iter_errors(file)]


class SchemaTest(unittest.TestCase):
    def test_it_is_a_schema(self) -> None:
        Draft202012Validator.check_schema(SCHEMA)

    def test_it_takes_our_files(self) -> None:
        paths = [*ROOT.glob("examples/**/*.scene.json"), *ROOT.glob("tests/scene_files/**/*.scene.json")]
        texts = {path.name: path.read_text() for path in paths}
        texts.update(enumerate(re.findall(r"```json\n(.*?)```", (ROOT / "docs/scene-files.md").read_text(), re.S)))
        built_in = SCHEMA["$defs"]["node"]["properties"]["kind"]["enum"]
        self.assertGreater(len(texts), 5)
        for name, text in texts.items():
            with self.subTest(name):
                # A game's kinds are only in the schema that it saves itself.
                file = json.loads(text, object_hook=lambda node: node if node.get("kind", "node") in built_in else {})
                self.assertEqual(errors_in(file), [])

    def test_it_refuses_bad_nodes(self) -> None:
        for root in ({"positon": [1, 2]}, {"position": [1]}, {"text": "a"}, {"kind": "sprit"}, {"opacity": 2},
                     {"color": "red"}, {"kind": "label", "style": {"sise": 1}}, {"children": [{"z": 0.5}]},
                     {"kind": "sprite", "animation": "a.png"}, {"map": {"fil": "a.tmx"}}):
            with self.subTest(root):
                self.assertNotEqual(errors_in({"scene2d": 1, "root": root}), [])
        self.assertNotEqual(errors_in({"scene2d": 2, "root": {}}), [])
