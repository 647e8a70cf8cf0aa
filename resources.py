"""Where the files listed in resources.qrc are. Qt 6 has no resource compiler, so they load by path."""

from pathlib import Path

ROOT = Path(__file__).parent


def icon_path(name: str) -> str:
    return str(ROOT / "ui" / "icons" / f"{name}.svg")


def style_path(name: str) -> str:
    return str(ROOT / "ui" / "styles" / f"{name}.qml")
