"""Splits labelled ground 7:2:1 by spatial block, because neighbouring crowns look alike."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import shapely

from ...engine.errors import CrownwiseError
from ...engine.feedback import Feedback
from ...engine.ground import LocalMetres
from ...engine.inventory.measure import ground_area
from ...engine.jobs import MAX_TRAINING_PIXELS, MIN_TRAINING_CROWNS
from ...engine.vectors.read import polygonal_part
from .cutting import SceneCutter, Source, open_cutter
from .scenes import Scene

SHARES = {"train": 0.7, "validation": 0.2, "test": 0.1}
BLOCK_SIDES_PX = (768, 512, 384, 256, 192, 128, 96)
ENOUGH_BLOCKS = 15
TRAINING_SCENE_PX = 768
CONTEXT_PX = 64

Splits = dict[str, list[Scene]]


@dataclass(frozen=True)
class Block:
    source: int
    ground: Any
    crowns: int


def split_scenes(
    sources: list[Source], resolution: float, needs_infrared: bool, seed: int, feedback: Feedback
) -> Splits:
    _require_workable_size(sources, resolution)
    for side in BLOCK_SIDES_PX:
        blocks = [
            block
            for index, source in enumerate(sources)
            for block in _blocks(index, source, side * resolution)
        ]
        if sum(block.crowns > 0 for block in blocks) >= ENOUGH_BLOCKS:
            break
    grounds: list[dict[str, list[Any]]] = [{name: [] for name in SHARES} for _ in sources]
    for block, name in _deal(blocks, sources, seed):
        grounds[block.source][name].append(block.ground)
    splits: Splits = {name: [] for name in SHARES}
    for source, own in zip(feedback.track(sources), grounds):
        with open_cutter(source, resolution, needs_infrared, feedback.part(0, 0)) as cutter:
            for name, scene in _scenes(cutter, source, own, resolution):
                splits[name] += [scene] if scene else []
    if min(map(count_crowns, splits.values())) == 0:
        raise _too_few(sum(map(count_crowns, splits.values())))
    return splits


def count_crowns(scenes: list[Scene]) -> int:
    return sum(int(scene.counts(scene.boxes).sum()) for scene in scenes)


def _too_few(count: int) -> CrownwiseError:
    return CrownwiseError(
        "The labelled area holds {count} crown(s), too few or too close together to train and test on. "
        "Label at least {limit}, and better some hundreds.",
        count=count,
        limit=MIN_TRAINING_CROWNS,
    )


def _require_workable_size(sources: list[Source], resolution: float) -> None:
    count = sum(
        int(shapely.intersects(s.ground, shapely.centroid(s.crowns.geometries)).sum())
        for s in sources
    )
    if count < MIN_TRAINING_CROWNS:
        raise _too_few(count)
    if (
        sum(ground_area(s.ground, s.crowns.crs) for s in sources) / resolution**2
        > MAX_TRAINING_PIXELS
    ):
        raise CrownwiseError(
            "The labelled area is over {limit:.0f} ha. Choose a smaller one.",
            limit=MAX_TRAINING_PIXELS * resolution**2 / 1e4,
        )


def _cells(ground: Any, local: LocalMetres, side: float) -> list[Any]:
    """The parts of `ground` in equal cells of about `side` metres."""
    west, south, east, north = shapely.transform(ground, local.from_map).bounds
    x, y = (
        np.linspace(low, high, math.ceil((high - low) / side) + 1)
        for low, high in ((west, east), (south, north))
    )
    cells = shapely.transform(
        shapely.box(x[:-1], y[:-1, None], x[1:], y[1:, None]).ravel(), local.to_map
    )
    shapely.prepare(ground)
    parts = map(
        polygonal_part, shapely.intersection(cells[shapely.intersects(ground, cells)], ground)
    )
    return [part for part in parts if part.area]


def _local(source: Source) -> LocalMetres:
    return LocalMetres.around(source.ground.bounds, source.crowns.crs)


def _blocks(index: int, source: Source, side: float) -> list[Block]:
    centres = shapely.STRtree(shapely.centroid(source.crowns.geometries))
    cells = _cells(source.ground, _local(source), side)
    return [Block(index, cell, len(centres.query(cell, "intersects"))) for cell in cells]


def _deal(blocks: list[Block], sources: list[Source], seed: int) -> Iterator[tuple[Block, str]]:
    """Each block goes to the split that lacks most of its share. A dataset's own splits stand."""
    settled = {source.split for source in sources}
    dealt = {name: 0.0 for name in SHARES if name not in settled}
    for index in np.random.default_rng(seed).permutation(len(blocks)):
        block = blocks[index]
        name = sources[block.source].split
        if name is None:
            name = min(dealt, key=lambda split: (dealt[split] + block.crowns / 2) / SHARES[split])
            dealt[name] += block.crowns or 0.1
        yield block, name


def _scenes(
    cutter: SceneCutter, source: Source, grounds: dict[str, list[Any]], resolution: float
) -> Iterator[tuple[str, Scene | None]]:
    """Training sees its own blocks only. The others are scored with some context, as in use."""
    local = _local(source)

    def with_context(ground: Any, limit: Any) -> Any:
        grown = shapely.transform(ground, local.from_map).envelope.buffer(
            CONTEXT_PX * resolution, join_style="mitre"
        )
        return polygonal_part(shapely.transform(grown, local.to_map) & limit)

    if grounds["train"]:
        training = shapely.union_all(grounds["train"])
        for cell in _cells(training, local, TRAINING_SCENE_PX * resolution):
            yield "train", cutter.cut(with_context(cell, training), cell)
    for name in ("validation", "test"):
        for block in grounds[name]:
            yield name, cutter.cut(with_context(block, cutter.footprint), block)
