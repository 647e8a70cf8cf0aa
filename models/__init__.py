"""Networks, training and ONNX export: the only code that imports torch."""
