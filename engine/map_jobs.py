"""The jobs on layer stacks, zones and species. Like `jobs`, it uses the standard library only."""

from __future__ import annotations

from dataclasses import dataclass, field

from .jobs import Output, RasterInput, VectorInput

INDICES = ("NDVI", "GNDVI", "NDRE", "CI")
SCHEMES = ("auto", "forest", "urban-fringe", "custom")
ZONE_FEATURES = ("neighbourhood", "per-pixel")
SPECIES_RECIPES = ("crownwise", "cnn-1", "cnn-2", "cnn-3")

MAX_BANDS = 64
MAX_CLASSES = 50
FOLDS_RANGE = (2, 20)
CELL_RANGE_M = (1.0, 10_000.0)
CLASS_CODE_RANGE = (0, 254)
TOP_RANGES = {
    "threshold": (0.0, 1.0),
    "min_area": (0.0, 10.0),
    "split_area": (0.0, 12.0),
    "peak_distance": (0.1, 20.0),
    "dead_radius": (0.0, 2.0),
    "dead_distance": (0.1, 20.0),
    "merge_distance": (0.0, 20.0),
    "min_height": (0.0, 100.0),
    "window_base": (0.0, 5.0),
    "window_slope": (0.0, 0.3),
}


@dataclass(frozen=True)
class CanopyHeight:
    dsm: RasterInput
    dtm: RasterInput
    output: Output


@dataclass(frozen=True)
class StackLayers:
    layers: list[RasterInput]
    output: Output
    indices: list[str] = field(default_factory=list)
    resolution: float | None = None  # None takes the finest layer's
    align: bool = False


@dataclass(frozen=True)
class LabelledLayers:
    """Rasters, and samples of classes on them."""

    layers: list[RasterInput]
    samples: VectorInput
    class_field: str
    resolution: float | None = None
    align: bool = False
    seed: int = 0


@dataclass(frozen=True)
class ZoneTraining:
    data: LabelledLayers
    features: str = ZONE_FEATURES[0]
    scheme: str = SCHEMES[0]
    top_class: str | None = None  # None goes by the scheme and the names
    dead_class: str | None = None
    folds: int = 5


@dataclass(frozen=True)
class TrainZones:
    training: ZoneTraining
    model: Output
    report: Output | None = None


@dataclass(frozen=True)
class AblateZones:
    training: ZoneTraining
    output: Output
    report: Output | None = None


@dataclass(frozen=True)
class ClassifyZones:
    layers: list[RasterInput]
    model: str
    output: Output
    score: Output | None = None
    areas: Output | None = None
    scheduler: str | None = None


@dataclass(frozen=True)
class TopSettings:
    """In metres and square metres."""

    threshold: float = 0.0  # above 0, tops are where the score reaches this, whatever the zone
    min_area: float = 0.2
    split_area: float = 1.15
    peak_distance: float = 2.2
    dead_radius: float = 0.17
    dead_distance: float = 2.4
    merge_distance: float = 2.4
    # In a canopy height model, a top is the highest cell within base + slope × its height.
    min_height: float = 2.0
    window_base: float = 0.6
    window_slope: float = 0.05


@dataclass(frozen=True)
class TopSource:
    zones: RasterInput  # or a canopy height model
    score: RasterInput | None = None
    top_class: int | None = None  # None takes the map's own
    dead_class: int | None = None  # 0 for none


@dataclass(frozen=True)
class ExtractTreeTops:
    source: TopSource
    output: Output
    settings: TopSettings = TopSettings()
    refined: Output | None = None


@dataclass(frozen=True)
class TuneTreeTops:
    source: TopSource
    reference: VectorInput
    area: VectorInput | None = None
    distance: float = 1.5  # within which a top matches a reference tree
    folds: int = ZoneTraining.folds
    seed: int = 0
    report: Output | None = None


@dataclass(frozen=True)
class TrainSpecies:
    data: LabelledLayers
    model: Output
    recipe: str = SPECIES_RECIPES[0]
    minutes: float = 2.0
    augment: bool = True
    checkpoints: str | None = None
    report: Output | None = None


@dataclass(frozen=True)
class MapSpecies:
    layers: list[RasterInput]
    model: str
    output: Output | None = None
    confidence: Output | None = None
    crowns: VectorInput | None = None
    output_crowns: Output | None = None
    scheduler: str | None = None


@dataclass(frozen=True)
class EvaluateMap:
    map: RasterInput
    reference: VectorInput
    class_field: str
    report: Output | None = None


@dataclass(frozen=True)
class EvaluateCounts:
    predicted: list[VectorInput]
    reference: VectorInput
    plots: VectorInput | None = None
    cell: float = 20.0  # the side of the grid that stands in for plots
    seed: int = 0
    output: Output | None = None
    report: Output | None = None
