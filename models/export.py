"""Writes a trained model as one ONNX file with its card, and its weights beside it."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor, nn

from ..engine.accuracy.matching import Tally
from ..engine.arrays import Array
from ..engine.detection.findings import Findings, decode_crowns
from ..engine.detection.merge import suppress_duplicates
from .data.sampling import CropSampler, Diet
from .data.scenes import Scene, SceneSet
from .quantisation import quantised
from .tracing import exported_wrongly, started, traced
from .trained import Model
from .training import halved, save_tensors

EXAMPLE_PX = 384
PARITY_TOLERANCE = 0.01  # pixels, and points of score
PARITY_ROWS = 300
CALIBRATION = Diet(pair_share=1, shapes=((320, 24),))
# F1 of the 8-bit model against the exact one. Below the good one, other ranges are tried too.
LEAST_AGREEMENT, GOOD_AGREEMENT = 0.9, 0.95


class _Exported(nn.Module):
    def __init__(self, model: Model) -> None:
        super().__init__()
        self.network = model.network

    def forward(self, images: Tensor) -> Tensor:
        return self.network.crowns(images)


def export_model(model: Model, scenes: Sequence[Scene], path: Path, compact: bool = False) -> None:
    """ONNX Runtime must find the same crowns in `scenes` as torch does.

    `compact` stores the kernels for further training in half precision.
    """
    exported, side = _Exported(model).eval(), model.recipe.tile_size or EXAMPLE_PX
    example = scenes[0]
    image = np.concatenate([example.seasons[0], example.seasons[-1]], axis=2).transpose(2, 0, 1)
    pair = np.pad(image, ((0, 0), (0, side), (0, side)), "symmetric")[None, :, :side, :side]
    free = {} if model.recipe.tile_size else {0: "batch", 1: "bands", 2: "height", 3: "width"}
    graph = traced(exported, model.as_input(pair), {"images": free, "crowns": {0: "count"}})
    # Other pixels than the traced ones, so that anything frozen by the tracing shows.
    others = [pair[..., ::-1].copy(), pair[:, :3, ::-1].copy()]
    _require_parity(exported, graph, list(map(model.as_input, others)))
    if model.recipe.in_8_bits:
        graph = _in_8_bits_if_alike(graph, scenes, model.card.threshold)
    onnx.helper.set_model_props(graph, model.card.to_metadata())
    path.write_bytes(graph.SerializeToString())
    weights = halved(model.network.state_dict()) if compact else model.network.state_dict()
    save_tensors(weights, path.with_suffix(".safetensors"), model.card.to_metadata())


@torch.no_grad()
def _require_parity(exported: nn.Module, graph: onnx.ModelProto, tiles: list[Tensor]) -> None:
    session = started(graph)
    for tile in tiles:
        wanted, (found,) = exported(tile).numpy(), session.run(tile.numpy())
        surest = wanted[np.argsort(-wanted[:, 1])[:PARITY_ROWS]]
        agreed = sum(
            np.isclose(found, row, atol=PARITY_TOLERANCE).all(axis=1).any() for row in surest
        )
        # A near tie may put a peak on the next cell, or a crown just past the lowest score.
        if (
            agreed < 0.95 * len(surest) - 1
            or abs(len(found) - len(wanted)) > 0.05 * len(wanted) + 1
        ):
            raise exported_wrongly()


def _in_8_bits_if_alike(
    graph: onnx.ModelProto, scenes: Sequence[Scene], threshold: float
) -> onnx.ModelProto:
    sampler, rng = CropSampler([SceneSet(list(scenes))], CALIBRATION), np.random.default_rng(0)
    tiles, checks = ([crop.image for crop in sampler.batch(rng)] for _ in range(2))
    exact = _crowns_in(checks, graph, threshold)
    best, best_agreement = graph, LEAST_AGREEMENT
    for clipped in (True, False):
        try:
            rounded = quantised(graph, tiles, clipped)
        except Exception:  # Older runtimes fail on a tile with no crowns.
            break  # The training must not be lost.
        pairs = zip(_crowns_in(checks, rounded, threshold), exact)
        agreement = Tally.pooled([Tally.of_boxes(a.boxes, a.scores, b.boxes) for a, b in pairs]).f1
        if agreement > best_agreement:
            best, best_agreement = rounded, agreement
        if agreement >= GOOD_AGREEMENT:
            break
    return best


def _crowns_in(tiles: list[Array], graph: onnx.ModelProto, threshold: float) -> list[Findings]:
    session = started(graph)
    found = (decode_crowns(session.run(tile[None])[0], threshold) for tile in tiles)
    return [some.subset(suppress_duplicates(some.boxes, some.scores)) for some in found]
