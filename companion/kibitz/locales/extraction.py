"""Gathers every message to translate: those marked in the code, and the built-in editions' texts."""

import ast
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from babel.messages.catalog import Catalog

import kibitz_vision

PACKAGE = Path(__file__).parents[1]
VISION = Path(kibitz_vision.__file__).parent
MARKERS = {"_": 1, "N_": 1, "ngettext": 2, "pgettext": 2}
"""How many of each function's first arguments are text."""
EDITION_TEXTS = ("title", "about", "setup", "characters")
NOTE = "# Translators:"


def template(package: Path = PACKAGE) -> Catalog:
    """A catalogue of the messages with no translations."""
    catalogue = Catalog()
    for path in sorted(package.rglob("*.py")):
        _add_marked(catalogue, path.read_text(encoding="utf-8"), path.relative_to(package).as_posix())
    for path in sorted(VISION.rglob("*.py")) if package == PACKAGE else ():
        _add_marked(catalogue, path.read_text(encoding="utf-8"), path.relative_to(VISION.parent).as_posix())
    for path in sorted(package.glob("rules/editions/*.toml")):
        for text in _edition_texts(tomllib.loads(path.read_text(encoding="utf-8"))):
            catalogue.add(text, locations=[(path.relative_to(package).as_posix(), 0)])
    return catalogue


def _add_marked(catalogue: Catalog, source: str, name: str) -> None:
    if "i18n" not in source:
        return
    lines = ["", "", *source.splitlines()]
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        marker = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
        if marker not in MARKERS:
            continue
        arguments = call.args[: MARKERS[marker]]
        if any(isinstance(argument, ast.JoinedStr | ast.IfExp | ast.BinOp) for argument in arguments):
            raise ValueError(f"{name}:{call.lineno}: mark each whole sentence, and fill it in afterwards")
        texts = [str(argument.value) for argument in arguments if isinstance(argument, ast.Constant)]
        if len(texts) < len(arguments) or not all(texts):  # a constant that is marked where it is defined
            continue
        above = lines[call.lineno].strip()
        catalogue.add(
            tuple(texts) if marker == "ngettext" else texts[-1],
            context=texts[0] if marker == "pgettext" else None,
            locations=[(name, 0)],
            auto_comments=[above.removeprefix(NOTE).strip()] if above.startswith(NOTE) else [],
        )


def _edition_texts(table: dict[str, Any]) -> Iterator[str]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _edition_texts(value)
        elif key in EDITION_TEXTS:
            yield from filter(None, value if isinstance(value, list) else [value])
