import cv2
import numpy as np
import pytest
import shapely
from affine import Affine

from crownwise.engine.accuracy.evaluation import centred_in, evaluate
from crownwise.engine.errors import CrownwiseError
from crownwise.engine.feedback import SILENT
from crownwise.engine.map_jobs import TOP_RANGES, TopSettings, TopSource, TuneTreeTops
from crownwise.engine.vectors.read import Layer
from crownwise.engine.zones.tops import open_finder
from crownwise.engine.zones.tuning import Trials
from crownwise.worker import run
from support.files import NORTH, TRANSFORM, WEST, read_raster, read_vector, warped, write_raster
from support.jobs import output, raster, statistics, tops, vector


def drawn(path, *discs, pixel=0.1):
    """A 30 m zone map of canopy, with discs of (code, east, south, radius) in metres."""
    y, x = (np.indices((round(30 / pixel),) * 2) + 0.5) * pixel
    codes = np.full(x.shape, 3, "uint8")
    for code, east, south, radius in discs:
        codes[np.hypot(x - east, y - south) <= radius] = code
    return write_raster(path, codes[None], Affine(pixel, 0, WEST, 0, -pixel, NORTH))


def places(layer):
    return (shapely.get_coordinates(layer.geometries) - (WEST, NORTH)) * (1, -1)


def f1(found, survey):
    return evaluate(found, read_vector(survey["crowns"]), distance=1.5).tally.f1


@pytest.mark.parametrize("pixel", [0.024, 0.1, 0.2])
def test_specks_go_small_patches_stay_whole_and_large_ones_split(tmp_path, pixel):
    speck, small, joined = (1, 3, 3, 0.12), (1, 10, 5, 0.45), [(1, 10, 20, 1.6), (1, 13, 20, 1.6)]
    found = tops(drawn(tmp_path / "z.tif", speck, small, *joined, pixel=pixel), tmp_path / "t.gpkg")
    assert np.array(sorted(places(found).round(0).tolist())).tolist() == [
        [10, 5],
        [10, 20],
        [13, 20],
    ]


def test_dead_trunks_need_a_size_and_room(tmp_path):
    living, beside, thin, alone = (
        (1, 5, 5, 0.5),
        (2, 6.5, 5, 0.4),
        (2, 15, 15, 0.25),
        (2, 25, 25, 0.6),
    )
    zones = drawn(tmp_path / "z.tif", living, beside, thin, alone)
    found = tops(zones, tmp_path / "t.gpkg", refined=tmp_path / "r.tif", dead_radius=0.3)
    assert list(found.fields["status"]) == ["living", "dead"]
    assert places(found)[1] == pytest.approx((25, 25), abs=0.1)
    refined = read_raster(tmp_path / "r.tif")[0][0]
    assert [refined[50, 50], refined[50, 65], refined[150, 150], refined[250, 250]] == [1, 2, 2, 7]
    assert len(tops(tmp_path / "r.tif", tmp_path / "t.gpkg", dead_radius=0.3)) == 2


def test_no_tops_give_an_empty_layer(tmp_path):
    found = tops(drawn(tmp_path / "z.tif"), tmp_path / "t.gpkg")
    assert (len(found), list(found.fields)) == (0, ["tree_id", "status"])


@pytest.mark.parametrize("kind", ["heights", "score"])
def test_a_flat_topped_peak_is_one_top(tmp_path, kind):
    cone = 9.5 - np.hypot(*np.indices((15, 15), np.float32) - 7)
    steps = cv2.resize(cone, None, fx=20, fy=20, interpolation=cv2.INTER_NEAREST)[None]
    if kind == "heights":
        found = tops(write_raster(tmp_path / "h.tif", steps), tmp_path / "t.gpkg")
    else:
        score = write_raster(tmp_path / "s.tif", steps / 10)
        found = tops(drawn(tmp_path / "z.tif"), tmp_path / "t.gpkg", score, threshold=0.8)
    assert places(found) == pytest.approx(np.array([[15, 15]]), abs=0.15)


def test_the_window_grows_with_height(tmp_path):
    heights = np.zeros((1, 40, 40), "float32")
    heights[0, 10, [10, 13]], heights[0, 30, [10, 13]] = (30.5, 29), (5.5, 4)  # 1.5 m apart
    chm = write_raster(tmp_path / "h.tif", heights, TRANSFORM * Affine.scale(5))
    assert sorted(tops(chm, tmp_path / "t.gpkg").fields["height_m"]) == [4, 5.5, 30.5]


@pytest.mark.parametrize("kind", ["zones", "score", "threshold", "heights"])
def test_the_block_size_does_not_show(zoned, survey, kind):
    source = TopSource(
        raster(survey["chm"] if kind == "heights" else zoned.zones),
        raster(zoned.score) if kind in ("score", "threshold") else None,
    )
    settings = TopSettings(threshold=0.2 if kind == "threshold" else 0)
    with open_finder(source, SILENT) as finder:
        whole, cut = (
            finder.chosen(
                finder.candidates([settings], finder.grid.footprint, SILENT, size)[0][0], settings
            )
            for size in (1024, 70)
        )
    assert len(whole.living) > 250
    assert np.array_equal(whole.living.places, cut.living.places)
    assert np.array_equal(whole.dead.places, cut.dead.places)


def test_the_defaults_count_the_sample_and_feed_the_inventory(zoned, survey, tmp_path):
    found, truth = (
        tops(zoned.zones, tmp_path / "t.gpkg", zoned.score),
        read_vector(survey["crowns"]),
    )
    assert len(found) == pytest.approx(len(truth), rel=0.07)
    assert f1(found, survey) > 0.88
    assert statistics(tmp_path / "t.gpkg")["stems_per_ha"] == pytest.approx(
        len(found) / 1.08, rel=2e-3
    )


def test_heights_in_degrees_give_the_same_count(survey, tmp_path):
    moved = write_raster(
        tmp_path / "h.tif", *warped(*read_raster(survey["chm"]), "EPSG:4326"), "EPSG:4326"
    )
    counts = [
        len(tops(chm, tmp_path / "t.gpkg", window_base=1.2)) for chm in (survey["chm"], moved)
    ]
    assert counts[1] == pytest.approx(counts[0], rel=0.05)


def test_most_tops_at_chablais_are_field_trees(data, tmp_path):
    found = tops(data / "chablais/chm.tif", tmp_path / "t.gpkg")
    stems = np.loadtxt(data / "chablais/field_trees.csv", delimiter=",", skiprows=1, usecols=(0, 1))
    inside = centred_in(found, shapely.MultiPoint(stems).convex_hull)
    assert evaluate(inside, Layer(shapely.points(stems), found.crs)).tally.f1 > 0.6


def test_tuning_improves_on_the_defaults(survey, tmp_path):
    source, report = TopSource(raster(survey["chm"])), output(tmp_path / "r.html")
    tuned = run(TuneTreeTops(source, vector(survey["crowns"]), report=report))
    found = tops(survey["chm"], tmp_path / "t.gpkg", **{name: tuned[name] for name in TOP_RANGES})
    assert len(found) == pytest.approx(312, rel=0.03)
    assert f1(found, survey) > f1(tops(survey["chm"], tmp_path / "t.gpkg"), survey) + 0.05
    assert abs(tuned["tcre"]) < 4


def test_the_count_decides_and_f1_breaks_ties():
    found, hits = np.array([[60, 60], [50, 50], [51, 50]]), np.array([[50, 50], [30, 30], [40, 40]])
    assert Trials([], found, hits, np.array([50, 50])).best(np.arange(2)) == 2


def test_wrong_inputs_are_explained(zoned, survey, tmp_path):
    with pytest.raises(CrownwiseError, match="needs the tree-top score"):
        tops(zoned.zones, tmp_path / "t.gpkg", threshold=0.2)
    with pytest.raises(CrownwiseError, match="has 3 bands"):
        tops(survey["season_a"], tmp_path / "t.gpkg")
    with pytest.raises(CrownwiseError, match="is not a map of classes"):
        tops(zoned.score, tmp_path / "t.gpkg", zoned.zones)
