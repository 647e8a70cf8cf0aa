"""Writes a trained network as one ONNX file with its card, and its weights beside it."""

from __future__ import annotations

import io
import warnings
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import torch
from torch import nn

from ..engine.arrays import Array
from ..engine.detection.card import ModelCard
from ..engine.errors import CrownwiseError
from .data.scenes import Scene
from .network import CrownList
from .training import save_tensors

OPSET = 17  # IR version 8, which every ONNX Runtime since 1.13 reads
PARITY_TOLERANCE = 5e-3


def export_model(network: nn.Module, card: ModelCard, example: Scene, path: Path) -> None:
    """ONNX Runtime must find the same crowns in `example` as torch does."""
    exported = CrownList(network).eval()
    model = _trace(exported)
    onnx.helper.set_model_props(model, card.to_metadata())
    content = model.SerializeToString()
    height, width = (
        min(side, 384) // card.stride * card.stride for side in example.seasons[0].shape[:2]
    )
    _require_parity(exported, content, card, example.seasons[0][:height, :width].transpose(2, 0, 1))
    path.write_bytes(content)
    save_tensors(network.state_dict(), path.with_suffix(".safetensors"), card.to_metadata())


def _trace(exported: nn.Module) -> onnx.ModelProto:
    buffer = io.BytesIO()
    with warnings.catch_warnings():
        # The newer exporter needs another package, and writes this machine's paths into the file.
        warnings.simplefilter("ignore", DeprecationWarning)
        warnings.filterwarnings("ignore", "Exporting aten::index")  # no index is negative
        torch.onnx.export(
            exported,
            (torch.zeros(1, 6, 64, 64, dtype=torch.uint8),),
            buffer,  # type: ignore[arg-type]
            input_names=["seasons"],
            output_names=["crowns"],
            dynamic_axes={
                "seasons": {0: "batch", 1: "bands", 2: "height", 3: "width"},
                "crowns": {0: "count"},
            },
            opset_version=OPSET,
            dynamo=False,
        )
    return onnx.load_from_string(buffer.getvalue())


@torch.no_grad()
def _require_parity(exported: nn.Module, content: bytes, card: ModelCard, example: Array) -> None:
    session = onnxruntime.InferenceSession(content, providers=["CPUExecutionProvider"])
    for seasons in card.seasons:
        tiles = np.tile(np.stack([example, example[:, ::-1]]), (1, seasons, 1, 1))
        tiles[:, 3:] //= 2
        wanted = exported(torch.from_numpy(tiles)).numpy()
        (found,) = session.run(None, {"seasons": tiles})
        agree = np.isclose(found[:, None], wanted[None], atol=PARITY_TOLERANCE).all(axis=2)
        # A near tie between two cells may put a peak on the other one.
        if agree.any(axis=0).sum() < 0.98 * max(len(found), len(wanted)):
            raise CrownwiseError(
                "The exported model does not give the trained network's results. "
                "Set up the engine again to renew torch and ONNX Runtime."
            )
