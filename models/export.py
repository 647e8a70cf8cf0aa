"""Writes a trained model as one ONNX file with its card, and its weights beside it."""

from __future__ import annotations

import io
import warnings
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor, nn

from ..engine.errors import CrownwiseError
from ..engine.runtime import CPU, load_runtime
from .data.scenes import Scene
from .trained import Model, save_tensors

OPSET = 17  # IR version 8, which every ONNX Runtime since 1.13 reads
EXAMPLE_PX = 384
PARITY_TOLERANCE = 0.01  # pixels, and points of score
PARITY_ROWS = 300


class _Exported(nn.Module):
    def __init__(self, model: Model) -> None:
        super().__init__()
        self.network = model.network

    def forward(self, images: Tensor) -> Tensor:
        return self.network.crowns(images)


def export_model(model: Model, example: Scene, path: Path) -> None:
    """ONNX Runtime must find the same crowns in `example` as torch does."""
    exported, side = _Exported(model).eval(), model.recipe.tile_size or EXAMPLE_PX
    image = np.concatenate([example.seasons[0], example.seasons[-1]], axis=2).transpose(2, 0, 1)
    pair = np.pad(image, ((0, 0), (0, side), (0, side)), "symmetric")[None, :, :side, :side]
    graph = _trace(exported, model.as_input(pair), is_fixed=bool(model.recipe.tile_size))
    onnx.helper.set_model_props(graph, model.card.to_metadata())
    content = graph.SerializeToString()
    # Other pixels than the traced ones, so that anything frozen by the tracing shows.
    others = [pair[..., ::-1].copy(), pair[:, :3, ::-1].copy()]
    _require_parity(exported, content, list(map(model.as_input, others)))
    path.write_bytes(content)
    save_tensors(
        model.network.state_dict(), path.with_suffix(".safetensors"), model.card.to_metadata()
    )


def _trace(exported: nn.Module, example: Tensor, is_fixed: bool) -> onnx.ModelProto:
    buffer, free = io.BytesIO(), {0: "batch", 1: "bands", 2: "height", 3: "width"}
    with warnings.catch_warnings(), torch.no_grad():
        warnings.simplefilter("ignore")  # The tracer's doubts are settled by the parity check.
        torch.onnx.export(
            exported,
            (example,),
            buffer,  # type: ignore[arg-type]
            input_names=["images"],
            output_names=["crowns"],
            dynamic_axes={"images": {} if is_fixed else free, "crowns": {0: "count"}},
            opset_version=OPSET,
            dynamo=False,  # The newer exporter needs another package, and stores source paths.
        )
    return onnx.load_from_string(buffer.getvalue())


@torch.no_grad()
def _require_parity(exported: nn.Module, content: bytes, tiles: list[Tensor]) -> None:
    session = load_runtime().InferenceSession(content, providers=[CPU])
    for tile in tiles:
        wanted, (found,) = exported(tile).numpy(), session.run(None, {"images": tile.numpy()})
        surest = wanted[np.argsort(-wanted[:, 1])[:PARITY_ROWS]]
        agreed = sum(
            np.isclose(found, row, atol=PARITY_TOLERANCE).all(axis=1).any() for row in surest
        )
        # A near tie may put a peak on the next cell, or a crown just past the lowest score.
        if (
            agreed < 0.95 * len(surest) - 1
            or abs(len(found) - len(wanted)) > 0.05 * len(wanted) + 1
        ):
            raise CrownwiseError(
                "The exported model does not give the trained network's results. "
                "Set up the engine again to renew torch and ONNX Runtime."
            )
