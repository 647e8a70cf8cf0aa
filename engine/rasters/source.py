"""An open raster file: where it lies, which bands are data and which pixels are valid."""

from __future__ import annotations

import math
import warnings
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import rasterio
from affine import Affine
from rasterio.enums import ColorInterp, MaskFlags
from rasterio.errors import NotGeoreferencedWarning, RasterioError
from rasterio.windows import Window

from ..arrays import Array
from ..errors import CrownwiseError
from ..feedback import Feedback
from ..ground import horizontal, outside_crs, photo_crs
from ..jobs import MAX_RASTER_PIXELS, PIXEL_SIZE_RANGE_M, RasterInput, require_range
from .chunks import ChunkCache
from .grid import Grid
from .handles import Handles
from .patch import Patch

METRES_PER_UNIT = {
    "cm": 0.01,
    "mm": 0.001,
    "ft": 0.3048,
    "foot": 0.3048,
    "us survey foot": 0.3048006,
}
SAMPLE_WINDOWS = 32
SAMPLE_WINDOW_PX = 256
# The reader keeps its own cache, so GDAL's default of 5% of the memory would be waste.
GDAL_OPTIONS = {"GDAL_CACHEMAX": 96 * 2**20, "GDAL_PNG_WHOLE_IMAGE_OPTIM": "NO"}


@contextmanager
def open_raster(source: RasterInput) -> Iterator[Raster]:
    with rasterio.Env(**GDAL_OPTIONS), warnings.catch_warnings():
        warnings.simplefilter("ignore", NotGeoreferencedWarning)
        with _open(source) as dataset, closing(Handles(dataset)) as handles:
            yield Raster(dataset, source, handles)


def _open(source: RasterInput) -> Any:
    try:
        return rasterio.open(source.path)
    except RasterioError as error:
        raise _unreadable(Path(source.path).name, error) from error


def _reopened(source: RasterInput) -> Raster:
    """On a cluster's worker, where it stays open for as long as the job needs it."""
    dataset = _open(source)
    return Raster(dataset, source, Handles(dataset))


def _unreadable(name: str, error: Exception) -> CrownwiseError:
    return CrownwiseError(
        "{file} cannot be read as a raster ({cause}). It may be missing, cut short or damaged: "
        "copy or export it again.",
        file=name,
        cause=str(error.__cause__ or error).rstrip("."),
    )


def require_size(grid: Grid) -> Grid:
    if grid.width * grid.height > MAX_RASTER_PIXELS:
        raise CrownwiseError(
            "The output would have more than {limit:.0f} billion pixels. Choose a coarser resolution.",
            limit=MAX_RASTER_PIXELS / 1e9,
        )
    return grid


class Raster:
    def __init__(self, dataset: Any, source: RasterInput, handles: Handles) -> None:
        self.dataset, self.handles = dataset, handles
        self.source = source
        self.name = Path(source.path).name
        if not dataset.count or dataset.dtypes[0].startswith("complex"):
            raise CrownwiseError(
                "{file} holds no image bands. Export the layer as a GeoTIFF.", file=self.name
            )
        if dataset.width * dataset.height > MAX_RASTER_PIXELS:
            raise CrownwiseError(
                "{file} has more than {limit:.0f} billion pixels. Split it into parts.",
                file=self.name,
                limit=MAX_RASTER_PIXELS / 1e9,
            )
        self._scales, self._offsets, self._units = dataset.scales, dataset.offsets, dataset.units
        self.caches: dict[tuple[int, ...], ChunkCache] = {}
        self.dtype = np.result_type(*dataset.dtypes)
        self.nodata: float | None = None if source.ignore_nodata else dataset.nodata
        self.grid = self._locate()

    def __reduce__(self) -> tuple[Any, ...]:
        return _reopened, (self.source,)

    def _locate(self) -> Grid:
        dataset = self.dataset
        if dataset.transform.is_identity or dataset.transform.is_degenerate:
            return self._locate_photo(Affine.scale(1, -1))  # as QGIS draws it
        crs = horizontal(self.source.crs or (dataset.crs and dataset.crs.to_wkt()))
        if crs is None:
            return self._locate_photo(dataset.transform)
        grid = Grid(crs, dataset.transform, dataset.width, dataset.height)
        if not math.isfinite(grid.resolution):
            raise outside_crs(self.name, crs)
        return grid

    def _locate_photo(self, transform: Affine) -> Grid:
        size = self.source.pixel_size
        require_range("PIXEL_SIZE", size, *PIXEL_SIZE_RANGE_M)
        if size:
            crs = photo_crs(size / math.sqrt(abs(transform.determinant)))
            return Grid(crs, transform, self.dataset.width, self.dataset.height)
        if self.dataset.gcps[0] or self.dataset.rpcs:
            raise CrownwiseError(
                "{file} is placed by control points only. Rectify it first with "
                "Raster > Projections > Warp.",
                file=self.name,
            )
        raise CrownwiseError(
            "{file} has no georeferencing or no coordinate system. Give its pixel size in metres "
            "(PIXEL_SIZE), georeference it, or assign its coordinate system.",
            file=self.name,
        )

    def require_measurements(self) -> None:
        """Indexes into a colour table cannot be averaged or interpolated."""
        if ColorInterp.palette in self.dataset.colorinterp:
            raise CrownwiseError(
                "{file} has a colour table. Convert it with Raster > Conversion > PCT to RGB.",
                file=self.name,
            )

    def require_heights(self, feedback: Feedback) -> None:
        if len(self.data_bands) != 1:
            raise CrownwiseError(
                "{file} has {count} bands, but a height model has one. Choose the height raster.",
                file=self.name,
                count=len(self.data_bands),
            )
        axes = self.grid.crs.axis_info if self.grid.crs else []
        if axes and "foot" in axes[0].unit_name and not self._units[0]:
            feedback.warn(
                "{file} is mapped in feet and does not state the unit of its heights. They are "
                "taken as metres: if they are feet, multiply the raster by 0.3048 first.",
                file=self.name,
            )

    def measured(self, stored: Array, band: int) -> Array:
        """What a band's stored values stand for, with lengths in metres."""
        unit = METRES_PER_UNIT.get((self._units[band - 1] or "").lower(), 1.0)
        gain, offset = (unit * values[band - 1] for values in (self._scales, self._offsets))
        values = stored.astype(np.float32, copy=False)
        return (
            values if (gain, offset) == (1, 0) else values * np.float32(gain) + np.float32(offset)
        )

    @property
    def is_striped(self) -> bool:
        """Whether a pixel costs its whole row to decode."""
        return bool(self.dataset.block_shapes[0][1] >= self.dataset.width)

    @cached_property
    def alpha_band(self) -> int | None:
        """The transparency band. One tagged as alpha that is seldom opaque is data, such as NIR."""
        if ColorInterp.alpha not in self.dataset.colorinterp[1:]:
            return None
        band: int = self.dataset.colorinterp.index(ColorInterp.alpha, 1) + 1
        values = self._sample([band], alpha_band=None)
        return band if not values.size or np.mean(values == values.max()) > 0.5 else None

    @property
    def data_bands(self) -> list[int]:
        return [band for band in self.dataset.indexes if band != self.alpha_band]

    def read(self, bands: Sequence[int], window: Window, step: int = 1) -> Patch | None:
        """A window's pixels, every `step`th from an overview, or None where all are no-data."""
        return self._read(bands, window, step, self.alpha_band)

    def sample(self, bands: Sequence[int]) -> Array:
        """Valid, non-zero pixels (bands, n) from all over the raster, the same on every call."""
        return self._sample(bands, self.alpha_band)

    def _sample(self, bands: Sequence[int], alpha_band: int | None) -> Array:
        found = [np.empty((len(bands), 0), self.dtype)]
        for batch in self._scattered_windows():
            for window in batch:
                patch = self._read(bands, window, 1, alpha_band)
                if patch is not None and patch.data.any():
                    found.append(patch.data[:, patch.valid & patch.data.any(axis=0)])
            if len(found) > SAMPLE_WINDOWS // 2:
                break
        return np.concatenate(found, axis=1)

    def _scattered_windows(self) -> Iterator[list[Window]]:
        """Every window once, in random batches. A batch runs downwards, as JPEG and PNG need."""
        width, height = self.dataset.width, self.dataset.height
        across = width if self.is_striped else SAMPLE_WINDOW_PX
        down = max(1, SAMPLE_WINDOW_PX**2 // across)
        columns = math.ceil(width / across)
        order = np.random.default_rng(0).permutation(columns * math.ceil(height / down))
        for start in range(0, len(order), SAMPLE_WINDOWS):
            rows, places = np.divmod(np.sort(order[start : start + SAMPLE_WINDOWS]), columns)
            yield [
                Window(x, y, min(across, width - x), min(down, height - y))
                for x, y in zip(places * across, rows * down)
            ]

    def _read(
        self, bands: Sequence[int], window: Window, step: int, alpha_band: int | None
    ) -> Patch | None:
        shape = (math.ceil(window.height / step), math.ceil(window.width / step))
        part = {"window": window, "out_shape": shape}
        try:
            with self.handles.borrowed() as dataset:
                if _is_unwritten(dataset, window):
                    return None
                data = self._read_bands(dataset, bands, part)
                valid = self._holds_values(data)
                if alpha_band:
                    valid &= dataset.read(alpha_band, **part) > 0
                if dataset.mask_flag_enums[0] == [MaskFlags.per_dataset]:
                    valid &= dataset.read_masks(1, **part) > 0
        except RasterioError as error:
            raise _unreadable(self.name, error) from error
        return Patch(data, valid) if valid.any() else None

    def _read_bands(self, dataset: Any, bands: Sequence[int], part: dict[str, Any]) -> Array:
        if len(set(dataset.dtypes)) == 1:
            return np.asarray(dataset.read(list(bands), **part))
        return np.stack([dataset.read(band, **part) for band in bands], dtype=self.dtype)

    def _holds_values(self, data: Array) -> Array:
        """Mask no-data, and zero it in float data, where it would poison sums.

        A whole-number no-data value counts only when all bands hold it: 0 and 255 are also honest
        values of a single band in shadow or glare.
        """
        blanks = [
            value for value in (self.nodata, *(self.source.nodata or ())) if value is not None
        ]
        valid = np.ones(data.shape[1:], bool)
        if data.dtype.kind != "f":
            for value in blanks:
                if float(value).is_integer():
                    valid &= (data != int(value)).any(axis=0)
            return valid
        missing = ~(abs(data) < 1e30)  # NaN, infinity and the float limits that tools fill with
        for value in blanks:
            if 0 <= value <= 255:
                valid &= (data != value).any(axis=0)
            elif abs(value) < 1e30:
                missing |= data == value
        data[missing] = 0
        return valid & ~missing.any(axis=0)


def _is_unwritten(dataset: Any, window: Window) -> bool:
    """Whether a sparse GeoTIFF stores nothing here. Asking is far quicker than reading."""
    if dataset.driver != "GTiff":
        return False
    down, across = dataset.block_shapes[0]
    (top, bottom), (left, right) = window.toranges()
    return not any(
        dataset.get_tag_item(f"BLOCK_OFFSET_{x}_{y}", "TIFF", bidx=1)
        for y in range(int(top // down), math.ceil(bottom / down))
        for x in range(int(left // across), math.ceil(right / across))
    )
