"""LightGBM's gradient-boosted trees: the settings that all are trained with, and writing them as ONNX."""

from typing import Any

import lightgbm
import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

SHARED_PARAMETERS = {
    "max_bin": 63,
    "use_missing": False,
    "force_col_wise": True,
    "deterministic": True,
    "num_threads": 1,
    "verbose": -1,
}


def as_onnx(booster: lightgbm.Booster) -> onnx.ModelProto:
    """The trees as one TreeEnsemble node, from "features" [rows, F] to "chances" [rows, classes or 1]."""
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

    classes = booster.num_model_per_iteration()
    roots: list[int] = []
    targets: list[int] = []
    for tree in booster.dump_model()["tree_info"]:
        if tree["num_leaves"] > 1:
            roots.append(add(tree["tree_structure"])[0])
            targets += [tree["tree_index"] % classes] * tree["num_leaves"]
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
        n_targets=classes,
        tree_roots=roots,
        nodes_featureids=[node["split_feature"] for node in splits],
        nodes_splits=numpy_helper.from_array(np.array([node["threshold"] for node in splits], np.float32)),
        nodes_modes=numpy_helper.from_array(np.zeros(len(splits), np.uint8)),  # 0 is "less than or equal"
        leaf_targetids=targets,
        leaf_weights=numpy_helper.from_array(np.array(leaves, np.float32)),
        **branches,  # type: ignore[arg-type]
    )
    graph = helper.make_graph(
        [ensemble, helper.make_node("Softmax" if classes > 1 else "Sigmoid", ["logits"], ["chances"])],
        "trees",
        [helper.make_tensor_value_info("features", TensorProto.FLOAT, ["rows", booster.num_feature()])],
        [helper.make_tensor_value_info("chances", TensorProto.FLOAT, ["rows", classes])],
    )
    opsets = [helper.make_opsetid("", 18), helper.make_opsetid("ai.onnx.ml", 5)]
    return helper.make_model(graph, opset_imports=opsets, ir_version=10)
