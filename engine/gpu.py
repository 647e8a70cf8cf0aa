"""Rewrites a model for a GPU, where 8 bits are slow and half precision is fast."""

from __future__ import annotations

from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, numpy_helper

KEEPS_HALF = ("Add", "Clip", "Concat", "MaxPool", "Mul", "Relu", "Resize", "Sigmoid")


def for_gpu(content: bytes, in_half_precision: bool) -> bytes:
    model = onnx.load_from_string(content)
    _drop_quantisation(model.graph)
    if in_half_precision:
        _halve(model.graph)
    return bytes(model.SerializeToString())


def _drop_quantisation(graph: onnx.GraphProto) -> None:
    stored = {tensor.name: tensor for tensor in graph.initializer}
    sources: dict[str, str] = {}
    kept = []
    for node in graph.node:
        if node.op_type == "DequantizeLinear" and node.input[0] in stored:
            stored[node.output[0]] = _dequantised(node, stored)
        elif node.op_type == "QuantizeLinear" or (
            node.op_type == "DequantizeLinear" and node.input[0] in sources  # not the image's bytes
        ):
            sources[node.output[0]] = sources.get(node.input[0], node.input[0])
        else:
            node.input[:] = [sources.get(name, name) for name in node.input]
            kept.append(node)
    if sources:
        used = {name for node in kept for name in node.input}
        tensors = [tensor for name, tensor in stored.items() if name in used]
        _replace(graph, kept, tensors)


def _dequantised(node: onnx.NodeProto, stored: dict[str, onnx.TensorProto]) -> onnx.TensorProto:
    values, scale, zero = (numpy_helper.to_array(stored[name]) for name in node.input)
    along_outputs = (-1,) + (1,) * (values.ndim - 1)
    exact = (values - zero.reshape(along_outputs).astype(float)) * scale.reshape(along_outputs)
    return numpy_helper.from_array(exact.astype(np.float32), node.output[0])


def _halve(graph: onnx.GraphProto) -> None:
    """Up to the last convolution. After it come pixel positions, which need more digits."""
    if any(tensor.data_type == TensorProto.FLOAT16 for tensor in graph.initializer):
        return
    last = max((at for at, node in enumerate(graph.node) if node.op_type == "Conv"), default=-1)
    halved: set[str] = set()
    nodes = []
    for at, node in enumerate(graph.node):
        follows = node.op_type in KEEPS_HALF and not halved.isdisjoint(node.input)
        in_half = at < last and (node.op_type == "Conv" or follows)
        for place, name in enumerate(node.input[:1] if node.op_type == "Resize" else node.input):
            if name and (name in halved) != in_half:
                node.input[place] = cast = f"{name} for {at}.{place}"
                kind = TensorProto.FLOAT16 if in_half else TensorProto.FLOAT
                nodes.append(onnx.helper.make_node("Cast", [name], [cast], to=kind))
        halved.update(node.output if in_half else ())
        nodes.append(node)
    _replace(graph, nodes, graph.initializer)


def _replace(graph: onnx.GraphProto, nodes: Any, tensors: Any) -> None:
    graph.CopyFrom(onnx.helper.make_graph(nodes, graph.name, graph.input, graph.output, tensors))
