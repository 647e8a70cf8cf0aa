"""What the worker can be asked to do, with each default and limit.

QGIS imports this module, so it uses the standard library only.
"""

from __future__ import annotations

import json
from dataclasses import dataclass, fields, is_dataclass
from pathlib import Path
from typing import Any

from .errors import CrownwiseError

WEIGHTS = Path(__file__).parents[1] / "models" / "weights"
SHIPPED_MODELS = {"accurate": WEIGHTS / "crowns.onnx", "fast": WEIGHTS / "crowns-fast.onnx"}
QUALITIES = tuple(SHIPPED_MODELS)
SHIPPED_MODEL = SHIPPED_MODELS[QUALITIES[0]]
GEOMETRIES = ("outline", "box", "point")
DEVICES = ("auto", "cpu", "gpu")
TRAINING_MODULES = ("safetensors", "timm", "torch", "torch_pruning", "torchvision", "yaml")
MATCHINGS = ("box", "outline", "distance")
BOX_LOSSES = ("default", "giou", "ciou", "ciou-c", "siou")
RECIPES = (
    "crownwise",  # fine-tunes the shipped model
    "crownwise-fast",
    *(
        name + size
        for name in (
            "yolov8-dualfusion",
            "yolov8-dualfusion-no-cbam",
            "yolov8-stacked",
            "yolov8",
            "faster-dualfusion",
            "dual-yolov7",
            "yolov7-crown-width",
        )
        for size in ("", "-small")
    ),
    "fastvit-faster-rcnn",
    "yolo11n",
)
VECTOR_FORMATS = {
    "gpkg": "GPKG",
    "shp": "ESRI Shapefile",
    "geojson": "GeoJSON",
    "fgb": "FlatGeobuf",
}
TABLE_FORMATS = {"csv": "CSV", "xlsx": "XLSX"}

SHIFT_RANGE_M = (0.5, 200.0)
PIXEL_SIZE_RANGE_M = (0.001, 100.0)
CLASS_WIDTH_RANGE_M = (0.5, 50.0)
MAX_RASTER_PIXELS = 200e9
MAX_MODEL_BYTES = 1e9
MAX_FEATURES = 20_000_000
CROWN_WIDTH_RANGE_M = (0.5, 50.0)
MODEL_RESOLUTION_RANGE_M = (0.005, 5.0)
MINUTES_RANGE = (0.05, 10_000.0)
PRUNE_RATIO_RANGE = (0.05, 0.8)
IOU_RANGE = (0.05, 0.95)
DISTANCE_RANGE_M = (0.1, 50.0)
MAX_TRAINING_PIXELS = 500e6
MIN_TRAINING_CROWNS = 20
MIN_CONFIDENCE = 0.05

SAMPLE_FILES = {
    **{
        name: f"sample_{name}.tif"
        for name in ("season_a", "season_b", "multispectral", "thermal", "dsm", "dtm", "chm")
    },
    **{name: f"sample_{name}.gpkg" for name in ("crowns", "zones", "stands")},
    "notice": "sample_README.txt",
}

Figures = dict[str, Any]


@dataclass(frozen=True)
class RasterInput:
    path: str
    crs: str | None = None  # wins over the file's
    bands: list[int] | None = None  # red, green and blue, counted from 1
    pixel_size: float | None = None  # metres, for a photo with no georeferencing
    nodata: list[float] | None = None  # further values that mean "no data"
    ignore_nodata: bool = False  # the file's own value


@dataclass(frozen=True)
class VectorInput:
    path: str
    layer: str | None = None
    crs: str | None = None  # wins over the file's
    origin: VectorInput | None = None  # the layer's own file, where `path` is a temporary export
    name: str | None = None  # for messages


@dataclass(frozen=True)
class Extent:
    bounds: list[float]  # west, south, east, north
    crs: str | None = None


@dataclass(frozen=True)
class Output:
    path: str
    style: str | None = None  # a QML file to store with the layer
    is_folder: bool = False


@dataclass(frozen=True)
class DetectCrowns:
    season_a: RasterInput
    output: Output
    season_b: RasterInput | None = None
    model: str | None = None
    area: VectorInput | None = None
    extent: Extent | None = None
    confidence: float | None = None  # None takes the model's own threshold
    crown_width: float | None = None  # typical, in metres; None keeps the model's scale
    geometry: str = GEOMETRIES[0]
    device: str = DEVICES[0]
    nir: RasterInput | None = None  # for a model that needs it, where season A does not hold it
    model_resolution: float | None = None  # for a model that does not state its own
    align: bool = True
    max_shift: float = 20.0
    quality: str = QUALITIES[0]  # which shipped model, where `model` is None
    scheduler: str | None = None  # a Dask cluster's address
    checkpoints: str | None = None  # a folder in which a stopped run waits to be resumed


@dataclass(frozen=True)
class AlignSeasons:
    reference: RasterInput
    target: RasterInput
    output: Output
    tie_points: Output | None = None
    max_shift: float = DetectCrowns.max_shift
    resolution: float | None = None  # None takes the reference's grid
    area: VectorInput | None = None
    extent: Extent | None = None


@dataclass(frozen=True)
class CrownStatistics:
    crowns: VectorInput
    output: Output | None = None
    stands: VectorInput | None = None
    stand_field: str | None = None
    surveyed: VectorInput | None = None
    chm: RasterInput | None = None
    class_width: float = 2.0
    output_stands: Output | None = None
    report: Output | None = None
    zones: RasterInput | None = None
    season_a: RasterInput | None = None  # for greenness
    season_b: RasterInput | None = None


@dataclass(frozen=True)
class EvaluateCrowns:
    predicted: VectorInput
    reference: VectorInput
    area: VectorInput | None = None
    match_by: str = MATCHINGS[0]  # points are always matched by distance
    iou: float = 0.4  # as in the NeonTreeEvaluation benchmark
    distance: float = 3.0
    width_field: str | None = None
    matches: Output | None = None
    report: Output | None = None


@dataclass(frozen=True)
class CompareSeasons:
    seasons: list[RasterInput]  # the crowns lie on the first
    crowns: VectorInput
    output: Output
    area: VectorInput | None = None
    model: str | None = None
    report: Output | None = None


@dataclass(frozen=True)
class TrainingData:
    """Layers, or a folder of labelled images."""

    season_a: RasterInput | None = None
    season_b: RasterInput | None = None
    nir: RasterInput | None = None
    crowns: VectorInput | None = None
    class_field: str | None = None
    radius_field: str | None = None  # for points, in metres
    radius: float | None = None
    area: VectorInput | None = None  # what is fully labelled
    extent: Extent | None = None
    align: bool = True
    dataset: str | None = None
    pixel_size: float | None = None


@dataclass(frozen=True)
class TrainDetector:
    data: TrainingData
    model: Output
    recipe: str = RECIPES[0]
    start: str | None = None  # a model to go on from; its own recipe then counts
    box_loss: str = BOX_LOSSES[0]
    minutes: float = 5.0
    seed: int = 0
    checkpoints: str | None = None  # a folder in which a stopped run waits to be resumed
    report: Output | None = None


@dataclass(frozen=True)
class PruneDetector:
    data: TrainingData
    output: Output
    model: str | None = None
    ratio: float = 0.4  # of the parameters, to remove
    minutes: float = TrainDetector.minutes
    seed: int = TrainDetector.seed
    checkpoints: str | None = None
    report: Output | None = None


@dataclass(frozen=True)
class SampleSurvey:
    output: Output
    seed: int = 1


@dataclass(frozen=True)
class DescribeModel:
    model: str | None = None
    model_resolution: float | None = None
    quality: str = QUALITIES[0]


@dataclass(frozen=True)
class CheckEngine:
    device: str = DEVICES[0]
    training: bool = False


def require_choice(name: str, value: str, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise CrownwiseError(
            "{name} cannot be “{value}”. Choose one of: {choices}.",
            name=name,
            value=value,
            choices=", ".join(choices),
        )


def require_range(name: str, value: float | None, lowest: float, highest: float) -> None:
    if value is not None and not lowest <= value <= highest:
        raise CrownwiseError(
            "{name} cannot be {value:g}. Give a value from {lowest:g} to {highest:g}.",
            name=name,
            value=value,
            lowest=lowest,
            highest=highest,
        )


def to_json(job: object) -> str:
    def tagged(value: Any) -> dict[str, Any]:
        members = {field.name: getattr(value, field.name) for field in fields(value)}
        return {"type": type(value).__name__, **members}

    return json.dumps(job, default=tagged)


def from_json(text: str) -> Any:
    from . import map_jobs

    known = {**globals(), **vars(map_jobs)}
    types: dict[str, Any] = {name: item for name, item in known.items() if is_dataclass(item)}
    return json.loads(text, object_hook=lambda members: types[members.pop("type")](**members))
