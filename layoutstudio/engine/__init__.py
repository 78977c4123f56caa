"""Everything that runs the models: ONNX Runtime and numpy."""
