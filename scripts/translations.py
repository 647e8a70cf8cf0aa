"""Brings each i18n/*.ts up to date with the source, and compiles it with lrelease."""

from __future__ import annotations

import ast
import subprocess
from pathlib import Path
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent, parse

ROOT = Path(__file__).resolve().parents[1]
FOLDERS = ("engine", "models", "processing_provider", "ui")
# Calls whose first argument is a template that QGIS translates.
TRANSLATED_CALLS = {"tr", "CrownwiseError", "NoMatchError", "OutOfMemoryError", "info", "warn"}


def source_texts() -> set[str]:
    files = (path for folder in FOLDERS for path in (ROOT / folder).rglob("*.py"))
    nodes = (node for path in files for node in ast.walk(ast.parse(path.read_bytes())))
    return {
        str(node.args[0].value)
        for node in nodes
        if isinstance(node, ast.Call)
        and getattr(node.func, "id", getattr(node.func, "attr", "")) in TRANSLATED_CALLS
        and node.args
        and isinstance(node.args[0], ast.Constant)
    }


def read_translations(path: Path) -> dict[str, str]:
    messages = parse(path).iter("message")
    return {item.findtext("source", ""): item.findtext("translation", "") for item in messages}


def update(path: Path) -> None:
    known, root = read_translations(path), parse(path).getroot()
    context = root.find("context")
    assert isinstance(context, Element)
    for message in context.findall("message"):
        context.remove(message)
    for text in sorted(source_texts()):
        message = SubElement(context, "message")
        SubElement(message, "source").text = text
        state = {} if known.get(text) else {"type": "unfinished"}
        SubElement(message, "translation", state).text = known.get(text)
    indent(root)
    ElementTree(root).write(path, encoding="utf-8", xml_declaration=True)
    subprocess.run(["lrelease", str(path)], check=True)


if __name__ == "__main__":
    for translation in (ROOT / "i18n").glob("*.ts"):
        update(translation)
