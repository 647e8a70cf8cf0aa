"""Variants of the shipped model."""

import json

import onnx

from crownwise.engine.jobs import SHIPPED_MODEL


def load_shipped():
    return onnx.load(SHIPPED_MODEL)


def with_card(path, **changes):
    model = load_shipped()
    (entry,) = model.metadata_props
    entry.value = json.dumps({**json.loads(entry.value), **changes})
    path.write_bytes(model.SerializeToString())
    return str(path)
