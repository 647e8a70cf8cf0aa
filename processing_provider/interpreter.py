"""Chooses the Python that runs the worker, and its environment variables."""

from __future__ import annotations

import importlib.util
import os
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from qgis.core import QgsApplication, QgsProcessingException, QgsSettings

from ..i18n import tr

PYTHON_SETTING = "CROWNWISE_PYTHON"
ENGINE_MODULES = (
    "cv2",
    "jinja2",
    "matplotlib",
    "onnxruntime",
    "pyogrio",
    "pyproj",
    "rasterio",
    "scipy",
    "shapely",
)
# These point at QGIS's own Python, PROJ and GDAL, and break any other.
QGIS_VARIABLES = (
    "PYTHONHOME",
    "PYTHONPATH",
    "PYTHONEXECUTABLE",
    "PROJ_LIB",
    "PROJ_DATA",
    "GDAL_DATA",
    "GDAL_DRIVER_PATH",
)


@dataclass(frozen=True)
class Interpreter:
    path: Path
    is_qgis_own: bool = False

    def variables(self, inherited: Mapping[str, str] = os.environ) -> dict[str, str]:
        dropped = () if self.is_qgis_own else QGIS_VARIABLES
        kept = {name: value for name, value in inherited.items() if name not in dropped}
        return {**kept, "PROJ_NETWORK": "OFF", "PYTHONUTF8": "1"}


def data_folder() -> Path:
    """In the profile but outside the plugin, so that it outlasts an upgrade."""
    return Path(QgsApplication.qgisSettingsDirPath()) / "crownwise"


def checkpoint_folder() -> str:
    return str(data_folder() / "checkpoints")


def engine_pointer() -> Path:
    """Names the environment in use. A virtual environment cannot be renamed into place."""
    return data_folder() / "engine.txt"


def environment_python(folder: Path, platform: str = sys.platform) -> Path:
    return folder / ("Scripts/python.exe" if platform == "win32" else "bin/python")


def qgis_python(
    prefix: str = sys.prefix, executable: str = sys.executable, platform: str = sys.platform
) -> Interpreter | None:
    """QGIS's own Python. `sys.executable` cannot be trusted: it is often QGIS itself."""
    versioned = f"python{sys.version_info.major}.{sys.version_info.minor}"
    root, beside = Path(prefix), Path(executable).parent
    candidates = {
        "win32": [root / "python.exe", beside / "python.exe", beside / "python3.exe"],
        "darwin": [
            root / "bin" / versioned,
            beside / "bin/python3",
            beside / "python",
            beside / versioned,
        ],
    }.get(platform, [root / "bin" / versioned, root / "bin/python3"])
    return next((Interpreter(path, True) for path in candidates if path.is_file()), None)


def chosen_python() -> str:
    return str(QgsSettings().value(f"Processing/Configuration/{PYTHON_SETTING}", "") or "").strip()


def find_interpreter() -> Interpreter | None:
    """The one in the settings, else the private environment, else QGIS's if it has the packages."""
    if chosen_python():
        own = qgis_python()
        return (
            own if own and own.path == Path(chosen_python()) else Interpreter(Path(chosen_python()))
        )
    if engine_pointer().is_file():
        python = environment_python(data_folder() / engine_pointer().read_text(encoding="utf-8"))
        if python.is_file():
            return Interpreter(python)
    return qgis_python() if all(map(importlib.util.find_spec, ENGINE_MODULES)) else None


def require_interpreter() -> Interpreter:
    if interpreter := find_interpreter():
        return interpreter
    raise QgsProcessingException(
        tr(
            "Crownwise's engine is not installed yet. Run “Set up the engine” "
            "(crownwise:setupengine) once."
        )
    )
