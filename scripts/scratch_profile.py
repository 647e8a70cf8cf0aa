"""Makes a QGIS profile in which this checkout is the enabled plugin: `scratch_profile.py FOLDER`."""

from __future__ import annotations

import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SETTINGS = r"""[PythonPlugins]
crownwise=true
[core]
NewsFeed\httpsfeedqgisorg\disabled=true
[Processing]
Configuration\CROWNWISE_PYTHON="{python}"
"""


def make_profile(folder: Path, plugin: Path = ROOT, python: str = sys.executable) -> Path:
    """`folder` is for QGIS_CUSTOM_CONFIG_PATH. An empty `python` leaves the choice to the plugin."""
    profile = folder / "profiles" / "default"
    link = profile / "python" / "plugins" / "crownwise"
    link.parent.mkdir(parents=True, exist_ok=True)
    link.unlink(missing_ok=True)
    link.symlink_to(plugin)
    (profile / "QGIS").mkdir(exist_ok=True)
    settings = SETTINGS.format(python=python)
    (profile / "QGIS" / "QGIS3.ini").write_text(settings, encoding="utf-8")
    return profile


if __name__ == "__main__":
    make_profile(Path(sys.argv[1]))
