"""Variants of the shipped model."""

import json

import onnx
from onnx import numpy_helper

from crownwise.engine.jobs import SHIPPED_MODEL


def load_shipped():
    return onnx.load(SHIPPED_MODEL)


def with_card(path, **changes):
    model = load_shipped()
    (entry,) = model.metadata_props
    entry.value = json.dumps({**json.loads(entry.value), **changes})
    path.write_bytes(model.SerializeToString())
    return str(path)


def credulous(path, logits):
    """With every score raised, as in a model that never learnt what holds no trees."""
    model = load_shipped()
    (head,) = (n for n in model.graph.node if n.op_type == "Conv" and "/head/" in n.name)
    (stored,) = (tensor for tensor in model.graph.initializer if tensor.name == head.input[2])
    bias = numpy_helper.to_array(stored).copy()
    bias[:4] += logits
    stored.CopyFrom(numpy_helper.from_array(bias, stored.name))
    path.write_bytes(model.SerializeToString())
    return path
