"""Trains a ranker: gradient-boosted trees that give each candidate's chance of being kept, written as ONNX."""

import lightgbm
import onnx

from layoutstudio.training.trees import as_onnx

from .examples import RankerExamples

PARAMETERS = {
    "objective": "cross_entropy",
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


def train_ranker(examples: RankerExamples, trees: int) -> onnx.ModelProto:
    data = lightgbm.Dataset(examples.features, examples.kept, weight=examples.weights)
    return as_onnx(lightgbm.train(PARAMETERS, data, trees))
