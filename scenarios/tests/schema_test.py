"""Holds every built-in scene and fixture to the JSON Schema, which must also refuse mistakes."""

import json
import tomllib
import unittest
from pathlib import Path

import jsonschema

FOLDER = Path(__file__).resolve().parent.parent
SCHEMA = json.loads((FOLDER / "format/scene.schema.json").read_text(encoding="utf-8"))


def errors_in(scene: object) -> list[str]:
    return [error.message for error in jsonschema.Draft7Validator(SCHEMA).iter_errors(scene)]


class SchemaTest(unittest.TestCase):
    def test_is_a_valid_schema(self) -> None:
        jsonschema.Draft7Validator.check_schema(SCHEMA)

    def test_describes_every_key_for_editors_and_starter_scenes(self) -> None:
        def undescribed(node: object) -> list[str]:
            if not isinstance(node, dict):
                return []
            own = [k for k, v in node.get("properties", {}).items() if "description" not in v]
            return own + [key for inner in node.values() for key in undescribed(inner)]

        self.assertEqual(undescribed(SCHEMA), [])

    def test_accepts_every_scene(self) -> None:
        paths = [*FOLDER.glob("scenes/*/*.toml"), *FOLDER.glob("tests/fixtures/scenes/*")]
        self.assertGreater(len(paths), 4)
        for path in paths:
            parse = json.loads if path.suffix == ".json" else tomllib.loads
            with self.subTest(path.name):
                self.assertEqual(errors_in(parse(path.read_text(encoding="utf-8"))), [])

    def test_refuses_mistakes(self) -> None:
        for mistake in (
            {"format": 2},
            {"wrold": {}},
            {"body": [{"circle": -1}]},
            {"body": [{"type": "solid"}]},
            {"body": [{"position": [1, 2, 3]}]},
            {"joint": [{"kind": "weld", "a": "x"}]},
            {"joint": [{"kind": "weld", "b": "x"}]},
            {"body": [{"capsule": {"from": [0, 0], "to": [0, 1], "radius": 0}}]},
            {"query": [{"body": "x"}]},
        ):
            with self.subTest(mistake):
                self.assertNotEqual(errors_in(mistake), [])


if __name__ == "__main__":
    unittest.main()
