"""How the count changes with the way imagery is delivered: `[MODEL.onnx]`. Uses no test data."""

from __future__ import annotations

import itertools
import tempfile
from collections.abc import Callable, Sized
from pathlib import Path

import rasterio
import rasterio.shutil
import shapely
from rasterio.windows import Window

from .detection_accuracy import detect
from .real_data import data_folder, neon_plots, print_table

PLOT_M, RIM_M = 40, 4  # Crowns centred in a plot's rim are mostly cut, and are not counted.
SURVEYS = ("kootenay/ortho.tif", "bouamir/20240305.tif")
JPEG = {"driver": "GTiff", "compress": "jpeg", "photometric": "ycbcr"}  # at GDAL's quality, 75


def whole_and_in_plots(survey: Path, scratch: Path) -> tuple[int, int]:
    """The counts on the same ground, from the whole file and from plots cut out of it."""
    whole, counts = shapely.centroid(detect(survey).geometries), [0, 0]
    with rasterio.open(survey) as image:
        side = round(PLOT_M / image.res[0])
        starts = (range(0, size - side + 1, side) for size in (image.width, image.height))
        for column, row in itertools.product(*starts):
            window = Window(column, row, side, side)
            grid = {"width": side, "height": side, "transform": image.window_transform(window)}
            with rasterio.open(scratch / "plot.tif", "w", **{**image.meta, **grid}) as plot:
                plot.write(image.read(window=window))
                inside = shapely.box(*plot.bounds).buffer(-RIM_M)
            alone = shapely.centroid(detect(scratch / "plot.tif").geometries)
            for at, centres in enumerate((whole, alone)):
                counts[at] += int(shapely.contains(inside, centres).sum())
    return counts[0], counts[1]


def lossless_and_as_jpeg(find: Callable[[Path], Sized], scratch: Path) -> tuple[int, int]:
    counts = [0, 0]
    for plot in neon_plots("train"):
        rasterio.shutil.copy(plot.image, scratch / "jpeg.tif", **JPEG)
        for at, image in enumerate((plot.image, scratch / "jpeg.tif")):
            counts[at] += len(find(image))
    return counts[0], counts[1]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        rows: list[list[object]] = [
            [f"{name}, cut into plots", *whole_and_in_plots(data_folder() / name, Path(folder))]
            for name in SURVEYS
        ]
        rows.append(["NEON plots, saved as JPEG", *lossless_and_as_jpeg(detect, Path(folder))])
    print_table(["Imagery", "Count as it is", "Count after"], rows)


if __name__ == "__main__":
    main()
