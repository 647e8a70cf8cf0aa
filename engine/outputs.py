"""Outputs appear whole or not at all, and never at the cost of other data."""

from __future__ import annotations

import os
import secrets
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import fields, is_dataclass, replace
from pathlib import Path
from typing import Any

from .errors import CrownwiseError
from .feedback import Feedback
from .jobs import Output

# Left over from an older file of the same name, these would describe the new one wrongly.
STALE_ENDINGS = (".aux.xml", ".ovr", ".msk", ".surveyed")
STALE_SHAPEFILE_PARTS = (".prj", ".qix", ".sbn", ".sbx", ".qpj")
FIRST_PROBE_BYTES, PROBE_BYTES = 2**12, 2**20


@contextmanager
def staged(job: Any, feedback: Feedback) -> Iterator[Any]:
    """A copy of `job` that writes to hidden folders. On success their files move into place."""
    members = {field.name: getattr(job, field.name) for field in fields(job)}
    outputs = {name: value for name, value in members.items() if isinstance(value, Output)}
    taken = [Path(path) for value in members.values() for path in _input_paths(value)]
    for output in outputs.values():
        _require_allowed(output, taken)
        taken.append(Path(output.path))
    stages = {
        name: _home(out) / f".crownwise-{secrets.token_hex(6)}" for name, out in outputs.items()
    }
    try:
        for name, stage in stages.items():
            feedback.emit({"kind": "staging", "path": str(stage)})  # for whoever outlives a kill
            _create(stage, outputs[name])
        yield replace(job, **{name: _redirected(outputs[name], stages[name]) for name in outputs})
        for output in outputs.values():
            _require_replaceable(Path(output.path))  # it may have been opened meanwhile
        for file in (file for stage in stages.values() for file in stage.iterdir()):
            _require_room_left(file)
        for stage in stages.values():
            _publish(stage)
    finally:
        for stage in stages.values():
            shutil.rmtree(stage, ignore_errors=True)


def _input_paths(value: Any) -> list[str]:
    """Every file that a job's member names, however deep."""
    if isinstance(value, Output):
        return []
    if is_dataclass(value) or isinstance(value, list):
        members = (
            value if isinstance(value, list) else [v for k, v in vars(value).items() if k != "name"]
        )
        return [path for member in members for path in _input_paths(member)]
    return [value] if isinstance(value, str) and os.path.isfile(value) else []


def _home(output: Output) -> Path:
    path = Path(output.path).absolute()
    return path if output.is_folder else path.parent


def _redirected(output: Output, stage: Path) -> Output:
    return replace(output, path=str(stage if output.is_folder else stage / Path(output.path).name))


def _create(stage: Path, output: Output) -> None:
    try:
        stage.mkdir(parents=True)
        # A disk that is full already is refused before the work, and before it can crash GDAL.
        (stage / "probe").write_bytes(bytes(FIRST_PROBE_BYTES))
        (stage / "probe").unlink()
    except OSError as error:
        raise cannot_write(output.path, error.strerror) from error


def cannot_write(file: object, cause: object) -> CrownwiseError:
    return CrownwiseError(
        "{file} cannot be written ({cause}). Check the free space and your right to write there, "
        "and close the file if it is open.",
        file=str(file),
        cause=str(cause).rstrip("."),
    )


def _require_allowed(output: Output, taken: list[Path]) -> None:
    path = Path(output.path)
    if any(_same_file(path, other) for other in taken):
        raise CrownwiseError(
            "{file} is already an input or an output of this run. Choose another name.",
            file=path.name,
        )
    if output.is_folder:
        return
    if path.is_dir():
        raise CrownwiseError("{file} is a folder. Give a file name.", file=path.name)
    _require_replaceable(path)


def _same_file(a: Path, b: Path) -> bool:
    if os.path.exists(a) and os.path.exists(b):
        return a.samefile(b)
    return os.path.normcase(os.path.abspath(a)) == os.path.normcase(os.path.abspath(b))


def _require_replaceable(path: Path) -> None:
    if path.suffix.lower() != ".gpkg" or not path.is_file():
        return
    if Path(f"{path}-wal").exists():
        raise CrownwiseError(
            "{file} is open in QGIS or another program. Close it there, or choose another name.",
            file=path.name,
        )
    if others := _tables(path) - {path.stem, f"layer_{path.stem}", "layer_styles"}:
        raise CrownwiseError(
            "{file} holds other layers ({layers}), which would be lost. Choose a new file.",
            file=path.name,
            layers=", ".join(sorted(others)),
        )


def _tables(geopackage: Path) -> set[str]:
    query = """SELECT table_name FROM gpkg_contents
               UNION SELECT name FROM sqlite_master WHERE name = 'qgis_projects'"""
    try:
        with closing(
            sqlite3.connect(f"{geopackage.absolute().as_uri()}?immutable=1", uri=True)
        ) as db:
            return {name for (name,) in db.execute(query)}
    except sqlite3.DatabaseError:
        return set()  # not a GeoPackage, so no layers to lose


def _require_room_left(file: Path) -> None:
    """GDAL says nothing when the disk fills while it closes a file. If so, it cannot grow now."""
    size = file.stat().st_size
    try:
        with file.open("ab") as stream:
            stream.write(bytes(PROBE_BYTES))
        os.truncate(file, size)
    except OSError as error:
        raise cannot_write(file.name, error.strerror) from error


def _publish(stage: Path) -> None:
    files = list(stage.iterdir())
    stale = {file.name + ending for file in files for ending in STALE_ENDINGS}
    stale |= {f.stem + part for f in files if f.suffix == ".shp" for part in STALE_SHAPEFILE_PARTS}
    for file in files:
        try:
            file.replace(stage.parent / file.name)
        except OSError as error:
            raise cannot_write(file.name, error.strerror) from error
    for name in stale - {file.name for file in files}:
        (stage.parent / name).unlink(missing_ok=True)


def require_format(output: Output | None, *extensions: str) -> None:
    if output and Path(output.path).suffix[1:].lower() not in extensions:
        raise CrownwiseError(
            "{file} has a format that cannot be written here. End its name in one of: {endings}.",
            file=Path(output.path).name,
            endings=", ".join(f".{extension}" for extension in extensions),
        )
