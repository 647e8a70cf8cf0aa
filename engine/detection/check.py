"""Quick questions about a model and about the engine itself."""

from __future__ import annotations

import importlib
import json
from dataclasses import asdict
from pathlib import Path

from ..cards import task_of
from ..errors import CrownwiseError
from ..feedback import Feedback
from ..jobs import SHIPPED_MODELS, TRAINING_MODULES, CheckEngine, DescribeModel, Figures
from ..maps.card import MapCard
from ..runtime import Session
from .detector import Detector, card_of


def describe_model(job: DescribeModel, _feedback: Feedback) -> Figures:
    session = Session(Path(job.model or SHIPPED_MODELS[job.quality]), "cpu")
    if (task := task_of(session.metadata)) and task != "detect":
        members = asdict(MapCard.from_metadata(session.metadata, task, session.path.name))
        return {**members, "card": json.dumps(members)}
    card = card_of(session, job.model_resolution)
    return {**asdict(card), "seasons": max(card.seasons), "card": json.dumps(asdict(card))}


def check_engine(job: CheckEngine, feedback: Feedback) -> Figures:
    """Load every library that jobs use, and have the shipped model find simulated trees."""
    from ..simulation.forest import grow_forest
    from ..simulation.render import SUMMER, render_season

    libraries = [
        "matplotlib.figure",
        "jinja2",
        "pyogrio",
        "rasterio",
        "scipy.interpolate",
        "sklearn",
        "onnx",
    ]
    for library in libraries + (list(TRAINING_MODULES) if job.training else []):
        importlib.import_module(library)
    detector = Detector(None, job.device, feedback)
    image = render_season(grow_forest(seed=1, width=48, height=48), SUMMER)
    (found,) = detector.detect([image], detector.card.threshold)
    if not len(found.boxes):
        raise CrownwiseError(
            "The model ran but found no tree in the test scene. Set up the engine again."
        )
    return {"provider": detector.provider}
