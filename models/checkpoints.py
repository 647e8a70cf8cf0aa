"""Where a stopped training waits to be resumed."""

from __future__ import annotations

import hashlib
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from ..engine.arrays import Array


@contextmanager
def checkpoint_for(home: str | None, settings: object, arrays: Iterable[Array]) -> Iterator[Path]:
    """Named after all that the run depends on, so that only the same run resumes from it."""
    digest = hashlib.sha256(repr(settings).encode())
    for array in arrays:
        digest.update(array.tobytes())
    with tempfile.TemporaryDirectory() as scratch:
        folder, name = Path(home or scratch), digest.hexdigest()[:16]
        folder.mkdir(parents=True, exist_ok=True)
        yield folder / f"{name}.checkpoint"
        for file in folder.glob(f"{name}.*"):
            file.unlink(missing_ok=True)
