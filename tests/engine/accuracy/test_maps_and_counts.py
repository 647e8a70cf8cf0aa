import numpy as np
import pytest
import shapely
from scipy import stats
from sklearn import metrics

from crownwise.engine.accuracy.confusion import Confusion
from crownwise.engine.accuracy.counts import CountErrors
from crownwise.engine.accuracy.matching import Tally
from crownwise.engine.errors import CrownwiseError
from crownwise.engine.map_jobs import EvaluateCounts, EvaluateMap
from crownwise.worker import run
from support.files import NORTH, WEST, read_raster, read_vector, write_raster, write_vector
from support.jobs import output, raster, recording, tops, vector


@pytest.mark.parametrize("seed", range(3))
def test_a_maps_scores_agree_with_scikit_learn(tmp_path, seed):
    rng = np.random.default_rng(seed)
    truth = rng.choice([1, 2, 4, 9], 400, p=[0.6, 0.2, 0.15, 0.05])
    mapped = np.where(rng.random(400) < 0.7, truth, rng.choice([1, 2, 4, 9], 400))
    image = write_raster(tmp_path / "m.tif", mapped.reshape(1, 20, 20).astype("uint8"))
    rows, columns = np.indices((20, 20)).reshape(2, -1) * 0.1 + 0.05
    points = write_vector(
        tmp_path / "p.gpkg", shapely.points(WEST + columns, NORTH - rows), kind=truth
    )
    assert run(
        EvaluateMap(raster(image), vector(points), "kind", output(tmp_path / "r.html"))
    ) == pytest.approx(
        {
            "overall_accuracy": metrics.accuracy_score(truth, mapped),
            "kappa": metrics.cohen_kappa_score(truth, mapped),
            "macro_f1": metrics.f1_score(truth, mapped, average="macro"),
            "balanced_accuracy": metrics.balanced_accuracy_score(truth, mapped),
        }
    )
    confusion = Confusion.of(
        *(np.searchsorted([1, 2, 4, 9], v) for v in (truth, mapped)), list("abcd")
    )
    precision, recall, f1, _ = metrics.precision_recall_fscore_support(truth, mapped)
    assert confusion.users_accuracy == pytest.approx(precision)
    assert confusion.producers_accuracy == pytest.approx(recall)
    assert confusion.f1 == pytest.approx(f1)


def test_the_papers_balanced_accuracy():
    right = np.array([15, 95, 94, 58, 82, 94])
    counts = np.diag(right) + np.roll(np.diag(100 - right), 1, axis=0)
    assert Confusion(counts, list("abcdef")).figures()["balanced_accuracy"] == pytest.approx(0.730)


def test_the_papers_matched_tops():
    tally = Tally(np.ones(38), np.arange(38) < 24, 47)
    assert (tally.precision, tally.recall, tally.f1) == pytest.approx(
        (0.6316, 0.5106, 0.5647), abs=5e-5
    )


def test_names_codes_and_a_refined_map_score_alike(zoned, survey, tmp_path):
    tops(zoned.zones, tmp_path / "t.gpkg", refined=tmp_path / "r.tif")
    first, *others = (
        run(EvaluateMap(raster(path), vector(survey["zones"]), field))
        for path, field in (
            (zoned.zones, "zone"),
            (zoned.zones, "code"),
            (tmp_path / "r.tif", "zone"),
        )
    )
    assert others == [first, first]
    assert first["overall_accuracy"] > 0.95


def test_classes_that_the_map_lacks_are_named_and_count_as_wrong(zoned, survey, tmp_path):
    samples, (feedback, messages) = read_vector(survey["zones"]), recording()
    names = [name.replace("Understory", "Pond") for name in samples.fields["zone"]]
    path = write_vector(tmp_path / "s.gpkg", samples.geometries, zone=names)
    assert (
        run(EvaluateMap(raster(zoned.zones), vector(path), "zone"), feedback)["overall_accuracy"]
        < 0.86
    )
    assert messages == ["The map has no class for: Pond."]
    with pytest.raises(CrownwiseError, match="None of the classes"):
        run(EvaluateMap(raster(zoned.zones), vector(survey["crowns"]), "species"))


def trees(path, counts):
    """So many in each 20 m square of a row."""
    east = np.concatenate([20 * at + np.linspace(1, 19, count) for at, count in enumerate(counts)])
    return vector(write_vector(path, shapely.points(WEST + east, NORTH + 5 + east % 3)))


@pytest.mark.parametrize(("total", "error"), [(66, -14.29), (60, -22.08), (62, -19.48)])
@pytest.mark.parametrize("in_plots", [True, False])
def test_the_papers_count_errors(tmp_path, total, error, in_plots):
    truth, found = [30, 20, 27], [33, 15, total - 48]
    squares = shapely.box(WEST + np.arange(3) * 20, NORTH, WEST + np.arange(1, 4) * 20, NORTH + 20)
    plots = vector(write_vector(tmp_path / "p.gpkg", squares)) if in_plots else None
    layers = [trees(tmp_path / "a.gpkg", found), trees(tmp_path / "b.shp", truth)]
    job = EvaluateCounts(
        layers,
        layers[1],
        plots,
        output=output(tmp_path / "t.csv"),
        report=output(tmp_path / "r.html"),
    )
    figures = run(job)
    assert figures["tcre"] == pytest.approx(error, abs=0.005)
    if in_plots:
        assert figures["mae"] == pytest.approx(metrics.mean_absolute_error(truth, found))
        assert figures["rmse"] == pytest.approx(metrics.mean_squared_error(truth, found) ** 0.5)
        assert figures["bias"] == pytest.approx((total - 77) / 3)


def test_the_intervals_are_those_of_a_paired_bootstrap():
    rng = np.random.default_rng(0)
    truth = rng.poisson(9, 40)
    a = truth + rng.integers(-4, 3, 40)
    b = a + rng.integers(0, 2, 40)
    errors = CountErrors(np.array([a, b]), truth, seed=1)
    for estimate, values in (
        (errors.of(0)["mae"], abs(a - truth)),
        (errors.differences()[0, 1]["mae"], abs(a - truth) - abs(b - truth)),
    ):
        wanted = stats.bootstrap(
            [values], np.mean, method="percentile", random_state=0
        ).confidence_interval
        assert (estimate.low, estimate.high) == pytest.approx(wanted, abs=0.03)


def test_ground_that_a_method_never_searched_is_left_out(survey, tmp_path):
    heights = read_raster(survey["chm"])
    half = write_raster(tmp_path / "h.tif", heights[0][:, :, :300], heights[1])
    tops(half, tmp_path / "t.gpkg", window_base=1.2)
    assert (
        abs(run(EvaluateCounts([vector(tmp_path / "t.gpkg")], vector(survey["crowns"])))["tcre"])
        < 12
    )
