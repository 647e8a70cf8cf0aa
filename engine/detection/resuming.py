"""Keeps a detection's finished blocks, so that the same run goes on after a stop."""

from __future__ import annotations

import hashlib
import os
import secrets
import shutil
import time
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np
import rasterio
import shapely

from ..rasters.grid import Block
from .findings import BlockFindings, Detections

KEPT_DAYS = 14


class FinishedBlocks:
    """Only ever a shortcut: a block that cannot be stored or read back is detected again."""

    def __init__(self, home: Path, settings: object, rasters: list[str]) -> None:
        """Any change to `settings` or to the rasters' files starts the run afresh."""
        files = [stamp for raster in rasters for stamp in _file_stamps(raster)]
        digest = hashlib.sha256(repr((settings, files)).encode()).hexdigest()
        self._folder = home / f"{digest[:24]}.blocks"
        with suppress(OSError):
            for other in home.glob("*.blocks"):
                if other.stat().st_mtime < time.time() - KEPT_DAYS * 86_400:
                    shutil.rmtree(other)

    def load(self, block: Block) -> BlockFindings | None:
        with (
            suppress(OSError, ValueError, EOFError, zipfile.BadZipFile),
            np.load(self._path(block)) as stored,
        ):
            ground, *columns = (stored[name] for name in stored.files)
            return BlockFindings(Detections(*columns), shapely.from_wkb(ground.tobytes()))
        return None

    def save(self, block: Block, result: BlockFindings) -> None:
        partial = self._folder / f"{secrets.token_hex(6)}.partial.npz"
        ground = np.frombuffer(shapely.to_wkb(result.ground), np.uint8)
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            np.savez(partial, ground, *vars(result.found).values())
            partial.replace(self._path(block))

    def discard(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)

    def _path(self, block: Block) -> Path:
        return self._folder / "{}_{}_{}_{}.npz".format(*block)


def _file_stamps(raster: str) -> Iterator[object]:
    with rasterio.open(raster) as dataset:
        files = dataset.files or [raster]
    for index, file in enumerate(files):
        if index and file.lower().endswith(".vrt"):
            yield from _file_stamps(file)
        elif not os.path.exists(file):
            yield secrets.token_hex()  # It is not a local file, so it may have changed.
        elif not file.endswith(".aux.xml"):  # QGIS rewrites this one with statistics.
            yield file, os.stat(file).st_size, os.stat(file).st_mtime_ns
