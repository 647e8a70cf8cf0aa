"""The public data that the shipped models learn from."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

import shapely

from ...engine.boxes import box_centres, box_sizes, boxes_around
from ...engine.feedback import SILENT
from ...engine.jobs import RasterInput, VectorInput
from ...engine.vectors.read import Layer, read_polygons
from ..data.cutting import whole_scene, whole_source
from ..data.datasets import read_dataset
from ..data.scenes import Scene
from .outlines import OutlineTeacher
from .stages import RESOLUTION, Corpus

VALIDATION_PLOTS = ("OSBS_033", "SJER_002", "SJER_054", "SJER_060", "TEAK_046", "TEAK_053")
EQUALISED_PIXEL_SIZE = 0.096
EQUALISED_SHRINK = 0.88  # its boxes are loose
NAIP_RESOLUTION = 0.3
NAIP_BOX_M = 7.0  # its labels are points


def load_neon(folder: Path, years: int = 3) -> list[Scene]:
    scenes = []
    for labels in sorted(folder.glob("*.geojson")):
        labelled = labels.with_suffix(".tif")
        others = sorted(set(folder.glob(f"{labels.stem[:-4]}*.tif")) - {labelled}, reverse=True)
        rasters = [RasterInput(str(path)) for path in (labelled, *others)[:years]]
        scenes.append(
            whole_scene(
                whole_source(rasters, read_polygons(VectorInput(str(labels)), SILENT)), RESOLUTION
            )
        )
    return scenes


def load_photos(folder: Path, pixel_size: float) -> list[Scene]:
    return [whole_scene(source, RESOLUTION) for source in read_dataset(folder, pixel_size, SILENT)]


def load_equalised(folder: Path) -> list[Scene]:
    scenes = []
    for scene in load_photos(folder, EQUALISED_PIXEL_SIZE):
        sizes = box_sizes(scene.boxes) * EQUALISED_SHRINK
        scenes.append(replace(scene, boxes=boxes_around(box_centres(scene.boxes), sizes)))
    return scenes


def load_naip(folder: Path, infrared: bool = False) -> list[Scene]:
    scenes = []
    for labels in sorted(folder.glob("*_2020.geojson")):
        years = (2020,) if infrared else (2020, 2018)
        rasters = [RasterInput(str(folder / f"{labels.stem[:-4]}{year}.tif")) for year in years]
        points = read_polygons(VectorInput(str(labels)), SILENT, or_points=True)
        source = whole_source(rasters, points)
        boxes = shapely.buffer(source.crowns.geometries, NAIP_BOX_M / 2, cap_style="square")
        source = replace(source, crowns=Layer(boxes, source.crowns.crs), align=False)
        scenes.append(whole_scene(source, NAIP_RESOLUTION, infrared))
    return scenes


def load_idtrees(folder: Path) -> list[Scene]:
    crowns = read_polygons(VectorInput(str(folder / "crowns.gpkg")), SILENT)
    return [
        whole_scene(whole_source([RasterInput(str(image))], crowns), RESOLUTION)
        for image in sorted(folder.glob("*_rgb.tif"))
    ]


def split_plots(plots: list[Scene]) -> tuple[list[Scene], list[Scene]]:
    """For training and for validation."""
    held = [plot for plot in plots if plot.name.startswith(VALIDATION_PLOTS)]
    return [plot for plot in plots if not plot.name.startswith(VALIDATION_PLOTS)], held


def load_corpus(data: Path, outlines: OutlineTeacher) -> Corpus:
    """No test folder is opened."""
    plots, validation = split_plots(load_neon(data / "neon" / "train"))
    return Corpus(
        plots=list(map(outlines.outlined, plots)),
        photos=list(map(outlines.outlined, load_photos(data / "neon-voc", RESOLUTION))),
        idtrees=list(map(outlines.outlined, load_idtrees(data / "idtrees"))),
        equalised=list(map(outlines.outlined, load_equalised(data / "neon-equalised"))),
        towns=load_naip(data / "naip" / "train"),
        validation=validation,
    )
