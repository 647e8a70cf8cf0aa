import importlib.util
import os
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
# The checkout is the package, whatever its folder is called.
sys.modules["crownwise"] = importlib.util.module_from_spec(
    importlib.util.spec_from_file_location("crownwise", ROOT / "__init__.py")
)


@pytest.fixture(scope="session")
def survey(tmp_path_factory):
    """The simulated survey's files by name."""
    from crownwise.engine.jobs import SAMPLE_FILES, Output, SampleSurvey
    from crownwise.worker import run

    folder = tmp_path_factory.mktemp("survey")
    run(SampleSurvey(Output(str(folder), is_folder=True)))
    return {name: folder / file for name, file in SAMPLE_FILES.items()}


@pytest.fixture(scope="session")
def scene(survey):
    """Season A's pixels and transform."""
    from support.files import read_raster

    return read_raster(survey["season_a"])


@pytest.fixture(scope="session")
def clean(survey, tmp_path_factory):
    """The crowns of season A as delivered."""
    from support.jobs import detect

    return detect(survey["season_a"], tmp_path_factory.mktemp("clean") / "crowns.gpkg")


@pytest.fixture(scope="session")
def data():
    if not os.environ.get("CROWNWISE_DATA"):
        pytest.skip("CROWNWISE_DATA does not name the folder of real data")
    return Path(os.environ["CROWNWISE_DATA"])


@pytest.fixture(scope="session")
def provider(qgis_app, qgis_processing):
    """The real provider, running its jobs on this interpreter."""
    from qgis.core import QgsSettings

    from crownwise.processing_provider.provider import CrownwiseProvider

    QgsSettings().setValue("Processing/Configuration/CROWNWISE_PYTHON", sys.executable)
    crownwise = CrownwiseProvider()
    crownwise.register()
    yield crownwise
    qgis_app.processingRegistry().removeProvider(crownwise)


@pytest.fixture
def qgis_process(tmp_path, tmp_path_factory):
    """Runs in `tmp_path`, with the checkout as the plugin."""
    from crownwise.scripts.scratch_profile import make_profile
    from support.qgis_process import QgisProcess

    configuration = tmp_path_factory.mktemp("qgis")
    make_profile(configuration)
    return QgisProcess(configuration, tmp_path)


@pytest.fixture(scope="session")
def zoned(survey, tmp_path_factory):
    """A zone model of the survey's sensors, and what it maps."""
    from types import SimpleNamespace

    from support.jobs import classify, train_zones

    folder = tmp_path_factory.mktemp("zoned")
    layers = [survey[name] for name in ("multispectral", "thermal", "chm")]
    model, zones, score, areas = (folder / n for n in ("m.onnx", "z.tif", "s.tif", "a.csv"))
    figures = train_zones(layers, survey["zones"], model)
    codes = classify(layers, model, zones, score, areas)
    return SimpleNamespace(
        layers=layers,
        model=model,
        zones=zones,
        score=score,
        areas=areas,
        figures=figures,
        codes=codes,
    )


@pytest.fixture(scope="session")
def species_model(survey, tmp_path_factory):
    """Trained on season B alone, where colour tells most of the species apart."""
    pytest.importorskip("torch")
    from crownwise.engine.map_jobs import TrainSpecies
    from crownwise.worker import run
    from support.jobs import labelled_layers, output

    path = tmp_path_factory.mktemp("species") / "species.onnx"
    data = labelled_layers([survey["season_b"]], survey["crowns"], "species")
    run(TrainSpecies(data, output(path), minutes=10, report=output(path.with_suffix(".html"))))
    return path
