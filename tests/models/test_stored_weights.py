"""Users' weights load by the names and shapes of a recipe's tensors, so these must never change."""

import hashlib

import pytest

from crownwise.models.networks.base import Blueprint
from crownwise.models.recipes import RECIPES

LAYOUTS = {
    "crownwise": "e7afc09934dae5b6",
    "crownwise-accurate": "1afbcf85a5189a3e",
    "crownwise-fast": "892114a96d2b2278",
    "crownwise-accurate-traced": "0164632f5b505731",
    "crownwise-fast-traced": "2d54ed0c5822a8c8",
}


@pytest.mark.parametrize("recipe", LAYOUTS)
def test_a_released_network_keeps_its_tensors(recipe):
    tensors = RECIPES[recipe].build(Blueprint()).state_dict()
    layout = sorted((name, list(tensor.shape)) for name, tensor in tensors.items())
    assert hashlib.sha256(repr(layout).encode()).hexdigest()[:16] == LAYOUTS[recipe]
