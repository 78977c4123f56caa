"""Trains a ranker: gradient-boosted trees that give each candidate's chance of being kept, written as ONNX."""

import lightgbm
import onnx

from layoutstudio.training.trees import SHARED_PARAMETERS, as_onnx

from .examples import RankerExamples

PARAMETERS = {
    **SHARED_PARAMETERS,
    "objective": "cross_entropy",
    "learning_rate": 0.07,
    "num_leaves": 40,
    "min_data_in_leaf": 300,
    "feature_fraction": 0.35,
    "lambda_l2": 30,
}


def train_ranker(examples: RankerExamples, trees: int) -> onnx.ModelProto:
    data = lightgbm.Dataset(examples.features, examples.kept, weight=examples.weights)
    return as_onnx(lightgbm.train(PARAMETERS, data, trees))
