"""Names for the NumPy arrays that the engine passes around."""

from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]
