"""Opens ONNX models on the right device."""

from __future__ import annotations

import os
import re
import threading
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import Any

from .arrays import Array
from .errors import CrownwiseError, OutOfMemoryError
from .feedback import SILENT, Feedback
from .jobs import DEVICES, MAX_MODEL_BYTES, require_choice
from .pipeline import CORES, THREADS

CPU = "CPUExecutionProvider"
CUDA, CORE_ML = "CUDAExecutionProvider", "CoreMLExecutionProvider"
GPU_PROVIDERS = (CUDA, "DmlExecutionProvider", CORE_ML)
PROVIDER_OPTIONS = {CUDA: {"cudnn_conv_algo_search": "HEURISTIC"}}  # Timing each is slow.
OUT_OF_MEMORY = re.compile(
    r"out.?of.?memory|allocate memory|alloc_failed|bad.alloc|available memory", re.I
)
# The key under which a tensor names another file, after its length in any of protobuf's spellings.
EXTERNAL_DATA = re.compile(rb"location(?:(?<=\x08location)|(?<=[\x80-\xff].location))", re.DOTALL)
# In protobuf the last value of a field wins, so this sets the IR version to 9. Newer exporters
# stamp versions that older runtimes refuse, though they use nothing new.
OLDER_IR_VERSION = b"\x08\x09"


def load_runtime() -> Any:
    """ONNX Runtime, with the usage reports that its official builds send switched off."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read once, on import
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    return onnxruntime


class Session:
    """A loaded model that several threads may run, and that can be copied to a cluster."""

    def __init__(
        self, path: Path, device: str, feedback: Feedback = SILENT, content: bytes | None = None
    ) -> None:
        require_choice("DEVICE", device, DEVICES)
        self.path, self._device, self.content = path, device, content or _read_model(path)
        self._feedback = feedback
        listed = load_runtime().get_available_providers() if device != "cpu" else []
        gpus = [provider for provider in GPU_PROVIDERS if provider in listed]
        self._session = (gpus and self._on_gpu(gpus[0])) or self._on_cpu(bool(gpus))
        self.provider: str = self._session.get_providers()[0]
        self.inputs, self.outputs = self._session.get_inputs(), self._session.get_outputs()
        self.metadata: dict[str, str] = self._session.get_modelmeta().custom_metadata_map
        self._turn: Any = nullcontext() if self.provider == CPU else threading.Lock()
        feedback.info("The model runs on {provider}.", provider=self.provider)

    def __reduce__(self) -> tuple[Any, ...]:
        return Session, (self.path, self._device, SILENT, self.content)

    def run(self, batch: Array) -> list[Array]:
        try:
            with self._turn:
                return self._run(batch)
        except Exception as error:  # ONNX Runtime's errors share no narrower base
            if OUT_OF_MEMORY.search(str(error)):
                raise OutOfMemoryError(
                    "There is too little memory to run {file}. Close other programs, or choose "
                    "the device “cpu”.",
                    file=self.path.name,
                ) from error
            raise unusable_model(self.path, error) from error

    def _run(self, batch: Array) -> list[Array]:
        try:
            return list(self._session.run(None, {self.inputs[0].name: batch}))
        except Exception as error:
            if self.provider == CPU or self._device == "gpu" or OUT_OF_MEMORY.search(str(error)):
                raise
        # Some of a GPU's libraries are loaded only now.
        self._session, self.provider = self._on_cpu(gpu_failed=True), CPU
        return self._run(batch)

    def _on_gpu(self, provider: str) -> Any:
        with suppress(Exception):  # If the model is at fault, the CPU says how.
            from .gpu import for_gpu

            if provider == CUDA and hasattr(load_runtime(), "preload_dlls"):
                load_runtime().preload_dlls()  # the CUDA libraries that pip installed
            session = _start(for_gpu(self.content, provider != CORE_ML), [provider, CPU])
            return session if session.get_providers()[0] == provider else None
        return None

    def _on_cpu(self, gpu_failed: bool) -> Any:
        try:
            session = _start(self.content, [CPU])
        except Exception as error:
            raise unusable_model(self.path, error) from error
        if self._device == "gpu":
            raise CrownwiseError(
                "No GPU could be used. Run “Set up the engine” with GPU support and update the "
                "graphics driver, or choose the device “auto”."
            )
        if gpu_failed:
            self._feedback.warn("The GPU failed to start, so the CPU is used.")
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
        content = path.read_bytes()
    except OSError as error:
        raise unusable_model(path, error.strerror) from error
    if EXTERNAL_DATA.search(content):
        raise CrownwiseError(
            "{file} keeps its weights in other files, which Crownwise does not open. "
            "Export it as a single file.",
            file=path.name,
        )
    return content + OLDER_IR_VERSION


def _start(content: bytes, providers: list[str]) -> Any:
    options = load_runtime().SessionOptions()
    options.log_severity_level = 4
    options.enable_mem_pattern = False  # It would keep a plan, and its memory, for each shape.
    options.intra_op_num_threads = CORES // THREADS  # Blocks side by side scale better.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    settings = [PROVIDER_OPTIONS.get(provider, {}) for provider in providers]
    session = load_runtime().InferenceSession(content, options, providers, settings)
    session.disable_fallback()  # or a failed GPU would carry on unannounced on the CPU
    return session
