"""Grows the Random Forest, and writes it as ONNX."""

from __future__ import annotations

from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper
from sklearn.ensemble import RandomForestClassifier

from ..arrays import Array
from ..map_jobs import ZONE_FEATURES
from ..pipeline import CORES

TREES = 32
# Pruned trees generalise as well from neighbourhood features, and run several times as fast.
PRUNED = {"min_samples_leaf": 4, "max_leaf_nodes": 400, "max_samples": 0.6}
# Unweighted, the small tops vanish from the map; fully balanced, they flood it.
BALANCE = 0.5


def grow_forest(features: Array, classes: Array, recipe: str, seed: int) -> Any:
    forest = RandomForestClassifier(TREES, max_features="sqrt", n_jobs=CORES, random_state=seed)
    if recipe != ZONE_FEATURES[0]:
        return forest.fit(features, classes)
    weights = np.bincount(classes)[classes] ** -BALANCE
    return forest.set_params(**PRUNED).fit(features, classes, weights / weights.mean())


def forest_as_onnx(forest: Any, metadata: dict[str, str]) -> bytes:
    """From rows of features to rows of each class's probability."""
    trees = [_tree_attributes(number, tree.tree_) for number, tree in enumerate(forest.estimators_)]
    attributes = {name: np.concatenate([t[name] for t in trees]).tolist() for name in trees[0]}
    node = helper.make_node(
        "TreeEnsembleRegressor",
        ["features"],
        ["probabilities"],
        domain="ai.onnx.ml",
        n_targets=int(forest.n_classes_),
        aggregate_function="AVERAGE",
        **attributes,
    )
    given, result = (
        helper.make_tensor_value_info(name, TensorProto.FLOAT, ["pixels", int(width)])
        for name, width in (
            ("features", forest.n_features_in_),
            ("probabilities", forest.n_classes_),
        )
    )
    model = helper.make_model(
        helper.make_graph([node], "zones", [given], [result]),
        ir_version=8,
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid("ai.onnx.ml", 3)],
    )
    onnx.helper.set_model_props(model, metadata)
    return bytes(model.SerializeToString())


def _tree_attributes(number: int, tree: Any) -> dict[str, Array]:
    is_leaf = tree.children_left < 0
    shares = tree.value[:, 0] / tree.value[:, 0].sum(axis=1, keepdims=True)
    leaves, targets = np.nonzero(shares * is_leaf[:, None])
    # ONNX compares in single precision. Rounding a threshold up could send a value the other way.
    thresholds = tree.threshold.astype(np.float32)
    thresholds = np.where(
        thresholds > tree.threshold, np.nextafter(thresholds, -np.inf), thresholds
    )
    return {
        "nodes_treeids": np.full(tree.node_count, number),
        "nodes_nodeids": np.arange(tree.node_count),
        "nodes_featureids": np.maximum(tree.feature, 0),
        "nodes_modes": np.where(is_leaf, "LEAF", "BRANCH_LEQ"),
        "nodes_values": thresholds,
        "nodes_truenodeids": np.maximum(tree.children_left, 0),
        "nodes_falsenodeids": np.maximum(tree.children_right, 0),
        "target_treeids": np.full(len(leaves), number),
        "target_nodeids": leaves,
        "target_ids": targets,
        "target_weights": shares[leaves, targets],
    }
