"""How a shipped model, or one made from it, learns a user's forest and forgets less of the rest.

A few hundred crowns show little of a survey. Trained freely on them, a model loses other kinds of
tree, and may find crowns on roads and water.
"""

from __future__ import annotations

import copy

from .data.sampling import Diet
from .networks.base import CrownNetwork
from .training import Lesson

# Large crops have little rim, where a network would learn to go by the black beyond it.
DIET = Diet(shapes=((416, 4), (512, 3)), treeless_share=0.06)
KEPT_SHARE = 0.25  # of the starting weights and batch norms
MOST_COST = 0.02  # in validation AP


def drawn_back(trained: CrownNetwork, start: CrownNetwork, lesson: Lesson) -> CrownNetwork:
    """Weights part of the way back to the start, unless they validate clearly worse."""
    between = copy.deepcopy(trained)
    for values, first in zip(between.state_dict().values(), start.state_dict().values()):
        if values.is_floating_point():
            values.lerp_(first, KEPT_SHARE)
    return between if lesson.score(between) >= lesson.score(trained) - MOST_COST else trained
