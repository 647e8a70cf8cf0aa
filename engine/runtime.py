"""Opens ONNX models on the right device."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

from .errors import CrownwiseError
from .feedback import Feedback
from .jobs import DEVICES, MAX_MODEL_BYTES, require_choice

CPU = "CPUExecutionProvider"
GPU_PROVIDERS = ("CUDAExecutionProvider", "DmlExecutionProvider")
# In protobuf the last value of a field wins, so this sets the IR version to 9. Newer exporters
# stamp versions that older runtimes refuse, though they use nothing new.
OLDER_IR_VERSION = b"\x08\x09"


def load_runtime() -> Any:
    """ONNX Runtime, with the usage reports that its official builds send switched off."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read once, on import
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    return onnxruntime


def open_session(path: Path, device: str, feedback: Feedback) -> Any:
    require_choice("DEVICE", device, DEVICES)
    content, onnxruntime = _read_model(path), load_runtime()
    listed = onnxruntime.get_available_providers() if device != "cpu" else []
    gpus = [provider for provider in GPU_PROVIDERS if provider in listed]
    if GPU_PROVIDERS[0] in gpus and hasattr(onnxruntime, "preload_dlls"):
        onnxruntime.preload_dlls()  # the CUDA libraries that pip installed
    try:
        session = onnxruntime.InferenceSession(content, _options(), providers=[*gpus, CPU])
    except Exception as error:  # ONNX Runtime's errors share no narrower base
        raise unusable_model(path, error) from error
    provider = session.get_providers()[0]
    if provider == CPU and device == "gpu":
        raise CrownwiseError(
            "No GPU could be used. Run “Set up the engine” with GPU support and update the "
            "graphics driver, or choose the device “auto”."
        )
    if provider == CPU and gpus:
        feedback.warn("The GPU failed to start, so the CPU is used.")
    feedback.info("The model runs on {provider}.", provider=provider)
    return session


def unusable_model(path: Path, cause: object) -> CrownwiseError:
    return CrownwiseError(
        "{file} cannot be run as a model ({cause}). It may be missing, cut short or of another "
        "kind: copy or export it again.",
        file=path.name,
        cause=" ".join(str(cause).split(" : ")[-1].split())[:200].rstrip("."),
    )


def _read_model(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_MODEL_BYTES:
            raise CrownwiseError(
                "{file} is larger than {limit:.0f} GB. Choose a smaller model.",
                file=path.name,
                limit=MAX_MODEL_BYTES / 1e9,
            )
        return path.read_bytes() + OLDER_IR_VERSION
    except OSError as error:
        raise unusable_model(path, error.strerror) from error


def _options() -> Any:
    options = load_runtime().SessionOptions()
    options.log_severity_level = 3
    # Idle threads must sleep, or they take the core from the thread that reads the next tile.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return options
