"""Names for the kinds of array that recall works with."""

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]
Scores = NDArray[np.float64]
Whole = NDArray[np.int64]
