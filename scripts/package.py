"""Builds dist/crownwise-<version>.zip for QGIS's plugin manager."""

from __future__ import annotations

import configparser
import zipfile
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[1]
MAX_BYTES = 25_000_000  # plugins.qgis.org
SHIPPED = (
    "*.py",
    "CHANGELOG.md",
    "LICENSE",
    "README.md",
    "metadata.txt",
    "resources.qrc",
    "engine/**/*.html",
    "engine/**/*.py",
    "i18n/*.py",
    "i18n/*.qm",
    "models/**/*.py",
    "models/weights/*",
    "processing_provider/**/*.py",
    "processing_provider/chains/*.model3",
    "requirements/*.txt",
    "ui/*.py",
)


def version() -> str:
    metadata = configparser.ConfigParser()
    metadata.read(ROOT / "metadata.txt", encoding="utf-8")
    return dict(metadata["general"])["version"]  # reading every value rejects a bare %


def build_zip(folder: Path) -> Path:
    resources = [str(file.text) for file in ElementTree.parse(ROOT / "resources.qrc").iter("file")]
    files = sorted(path for pattern in (*SHIPPED, *resources) for path in ROOT.glob(pattern))
    folder.mkdir(parents=True, exist_ok=True)
    archive = folder / f"crownwise-{version()}.zip"
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as contents:
        for path in files:
            contents.write(path, Path("crownwise") / path.relative_to(ROOT))
    if archive.stat().st_size > MAX_BYTES:
        raise SystemExit(f"{archive.name} is over the limit of {MAX_BYTES:,} bytes.")
    return archive


if __name__ == "__main__":
    print(build_zip(ROOT / "dist"))
