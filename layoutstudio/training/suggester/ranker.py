"""Trains a ranker: gradient-boosted trees that give each candidate's chance of being kept, written as ONNX."""

from typing import Any

import lightgbm
import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from .examples import Examples

PARAMETERS = {
    "objective": "binary",
    "learning_rate": 0.07,
    "num_leaves": 40,
    "min_data_in_leaf": 300,
    "feature_fraction": 0.35,
    "lambda_l2": 30,
    "max_bin": 63,
    "use_missing": False,
    "force_col_wise": True,
    "deterministic": True,
    "num_threads": 1,
    "verbose": -1,
}


def train_ranker(examples: Examples, trees: int) -> onnx.ModelProto:
    data = lightgbm.Dataset(examples.features, examples.kept, weight=examples.weights)
    return as_onnx(lightgbm.train(PARAMETERS, data, trees))


def as_onnx(booster: lightgbm.Booster) -> onnx.ModelProto:
    """The trees as one TreeEnsemble node, from "features" [rows, F] to "chances" [rows, 1]."""
    splits: list[dict[str, Any]] = []
    leaves: list[float] = []

    def add(node: dict[str, Any]) -> tuple[int, int]:
        """Its place among the leaves or the splits, and 1 if it is a leaf."""
        if "leaf_value" in node:
            leaves.append(node["leaf_value"])
            return len(leaves) - 1, 1
        place = len(splits)
        splits.append(node)
        node["true"], node["false"] = add(node["left_child"]), add(node["right_child"])
        return place, 0

    trees = [tree["tree_structure"] for tree in booster.dump_model()["tree_info"] if tree["num_leaves"] > 1]
    roots = [add(tree)[0] for tree in trees]
    branches = {
        f"nodes_{side}{column}": [node[side][index] for node in splits]
        for side in ("true", "false")
        for index, column in enumerate(("nodeids", "leafs"))
    }
    ensemble = helper.make_node(
        "TreeEnsemble",
        ["features"],
        ["logits"],
        domain="ai.onnx.ml",
        n_targets=1,
        tree_roots=roots,
        nodes_featureids=[node["split_feature"] for node in splits],
        nodes_splits=numpy_helper.from_array(np.array([node["threshold"] for node in splits], np.float32)),
        nodes_modes=numpy_helper.from_array(np.zeros(len(splits), np.uint8)),  # 0 is "less than or equal"
        leaf_targetids=[0] * len(leaves),
        leaf_weights=numpy_helper.from_array(np.array(leaves, np.float32)),
        **branches,  # type: ignore[arg-type]
    )
    graph = helper.make_graph(
        [ensemble, helper.make_node("Sigmoid", ["logits"], ["chances"])],
        "ranker",
        [helper.make_tensor_value_info("features", TensorProto.FLOAT, ["rows", booster.num_feature()])],
        [helper.make_tensor_value_info("chances", TensorProto.FLOAT, ["rows", 1])],
    )
    opsets = [helper.make_opsetid("", 18), helper.make_opsetid("ai.onnx.ml", 5)]
    return helper.make_model(graph, opset_imports=opsets, ir_version=10)
