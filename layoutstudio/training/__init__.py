"""Everything that needs torch: networks, losses, batches, the loop and the export to ONNX."""
