"""Turns any network into an ONNX graph."""

from __future__ import annotations

import io
import warnings
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

from ..engine.errors import CrownwiseError
from ..engine.runtime import Session

OPSET = 17  # IR version 8, which every ONNX Runtime since 1.13 reads


def traced(
    network: nn.Module, example: Tensor, free_axes: dict[str, dict[int, str]]
) -> onnx.ModelProto:
    """`free_axes` names the input and then the output."""
    buffer, (given, result) = io.BytesIO(), free_axes
    with warnings.catch_warnings(), torch.no_grad():
        warnings.simplefilter("ignore")  # The tracer's doubts are settled by a parity check.
        torch.onnx.export(
            network,
            (example,),
            buffer,  # type: ignore[arg-type]
            input_names=[given],
            output_names=[result],
            dynamic_axes=free_axes,
            opset_version=OPSET,
            dynamo=False,  # The newer exporter needs another package, and stores source paths.
        )
    return onnx.load_from_string(buffer.getvalue())


def started(graph: onnx.ModelProto) -> Session:
    return Session(Path("the new model"), "cpu", content=graph.SerializeToString())


def exported_wrongly() -> CrownwiseError:
    return CrownwiseError(
        "The exported model does not give the trained network's results. "
        "Set up the engine again to renew torch and ONNX Runtime."
    )
