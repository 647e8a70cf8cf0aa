import csv
import zipfile

import numpy as np
import pyogrio
import pytest
import shapely
from affine import Affine
from pyproj import CRS, Geod

from crownwise.engine.errors import CrownwiseError
from crownwise.engine.inventory.cover import covered_areas
from crownwise.engine.inventory.measure import measure_crowns
from crownwise.engine.vectors.read import move_to_crs
from support.files import NORTH, TRANSFORM, UTM, WEST, read_vector, write_raster, write_vector
from support.jobs import detect, recording, statistics

GROUND = 1 / 0.9996  # UTM's scale on its central meridian


def box(x, y, width, height):
    return shapely.box(WEST + x, NORTH - y - height, WEST + x + width, NORTH - y)


@pytest.fixture
def crowns(tmp_path):
    """Two that overlap, one across the stands' border, and one cut by the edge."""
    shapes = [box(10, 10, 4, 6), box(12, 10, 4, 2), box(46, 20, 8, 8), box(98, 50, 2, 10)]
    return write_vector(tmp_path / "crowns.gpkg", shapes, on_edge=[False, False, False, True])


@pytest.fixture
def stands(tmp_path):
    return write_vector(
        tmp_path / "stands.gpkg",
        [box(0, 0, 50, 100), box(50, 0, 50, 100)],
        name=["<script>", "=1+1"],
    )


def test_worked_stand_figures(crowns, stands, tmp_path):
    totals = statistics(
        crowns, stands, output=tmp_path / "t.gpkg", output_stands=tmp_path / "s.gpkg"
    )
    table = read_vector(tmp_path / "s.gpkg").fields
    assert (totals["count"], totals["mean_width"]) == (4, pytest.approx(16 / 3 * GROUND, abs=1e-3))
    assert read_vector(tmp_path / "t.gpkg").fields["stand"].tolist() == ["<script>"] * 3 + ["=1+1"]
    assert table["count"].tolist() == [3, 1]
    assert table["stems_ha"] == pytest.approx([6, 2], rel=1e-3)
    assert table["cover_pct"] == pytest.approx([(28 + 32) / 50, (32 + 20) / 50], abs=1e-4)
    first = [table[f"width_{name}"][0] for name in ("med", "sd", "min", "p25", "p90", "max")]
    assert first == pytest.approx([5, 2.5166, 3, 4, 7.4, 8], rel=1e-3)
    assert np.isnan(table["width_mean"][1])
    assert [table[name][0] for name in ("w0_2", "w2_4", "w4_6", "w6_8", "w8_up")] == [0, 1, 1, 0, 1]


def test_a_stand_inside_another_takes_its_trees_and_its_ground(crowns, tmp_path):
    nested = write_vector(tmp_path / "n.gpkg", [box(0, 0, 100, 100), box(0, 0, 20, 20)])
    statistics(crowns, nested, output_stands=tmp_path / "s.gpkg")
    table = read_vector(tmp_path / "s.gpkg").fields
    assert table["count"].tolist() == [2, 2]
    assert table["area_ha"] == pytest.approx([0.96, 0.04], rel=2e-3)


def test_names_stay_text(crowns, stands, tmp_path):
    statistics(
        crowns,
        stands,
        output=tmp_path / "t.xlsx",
        output_stands=tmp_path / "s.csv",
        report=tmp_path / "r.html",
    )
    report = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert "<script" not in report
    assert "&lt;script&gt;" in report
    assert report.count('src="data:image/png') == report.count("src=") == 2
    with open(tmp_path / "s.csv", encoding="utf-8-sig") as file:
        assert [row["stand"] for row in csv.DictReader(file)] == ["<script>", "'=1+1"]
    with zipfile.ZipFile(tmp_path / "t.xlsx") as book:
        assert b"=1+1" in book.read("xl/sharedStrings.xml")
        assert b"<f>" not in book.read("xl/worksheets/sheet1.xml")


@pytest.mark.parametrize("ending", ["gpkg", "shp", "geojson", "fgb"])
def test_density_refers_to_the_ground_really_surveyed(scene, tmp_path, ending):
    pixels = scene[0].copy()
    pixels[:, :, 600:] = pixels[:, 300:500, 200:400] = 0
    found = detect(write_raster(tmp_path / "a.tif", pixels, nodata=0), tmp_path / f"c.{ending}")
    stand = write_vector(tmp_path / "stand.gpkg", [box(-50, -50, 300, 300)])
    statistics(tmp_path / f"c.{ending}", output=tmp_path / "t.gpkg")
    statistics(tmp_path / "t.gpkg", stand, output_stands=tmp_path / "s.gpkg")
    table = read_vector(tmp_path / "s.gpkg").fields
    assert table["stems_ha"][0] == pytest.approx(len(found) / 0.5, rel=2e-3)
    assert table["edge_count"][0] == np.sum(found.fields["on_edge"]) > 0


def test_unknown_ground_is_said_so_and_can_be_given(crowns, stands):
    feedback, messages = recording()
    statistics(crowns, feedback=feedback)
    assert "outline around its crowns" in messages[0]
    assert statistics(crowns, surveyed=stands)["stems_per_ha"] == pytest.approx(4, rel=1e-3)


def test_drawn_layers_are_repaired_and_keep_their_fields(tmp_path):
    bow_tie = shapely.Polygon(np.array([(0, 0), (4, 4), (4, 0), (0, 4)]) + np.array([WEST, NORTH]))
    shapes = [
        bow_tie,
        shapely.Polygon(),
        None,
        box(9, 9, 0.1, 0.1),
        box(20, 0, 2, 2) | box(24, 0, 2, 2),
    ]
    plots = np.ma.array([7, 1, 1, 1, 9], mask=[0, 0, 0, 1, 0])
    pyogrio.raw.write(
        tmp_path / "c.geojson", shapely.to_wkb(shapes), [plots.data, np.array([5] * 5)], ["plot", "fid"],
        field_mask=[plots.mask, None], crs=UTM, geometry_type="Unknown",
    )  # fmt: skip
    feedback, messages = recording()
    statistics(tmp_path / "c.geojson", feedback=feedback, output=tmp_path / "t.gpkg")
    trees = read_vector(tmp_path / "t.gpkg")
    assert "2 feature(s)" in messages[0]
    assert trees.fields["area_m2"] == pytest.approx([8, 0.01, 8], rel=2e-3)
    assert trees.fields["plot"].tolist() == [7, None, 9]
    assert trees.fields["fid"].tolist() == [5, 5, 5]


def test_points_are_counted_with_the_widths_they_carry(survey, clean, tmp_path):
    detect(survey["season_a"], tmp_path / "c.gpkg", geometry="point")
    figures = statistics(
        tmp_path / "c.gpkg", survey["stands"], survey["chm"], report=tmp_path / "r.html"
    )
    assert (figures["count"], figures["canopy_cover"]) == (len(clean), None)
    assert figures["mean_width"] == pytest.approx(
        clean.fields["width_m"][~clean.fields["on_edge"]].mean()
    )


@pytest.mark.parametrize("level", [0, 120])
def test_no_trees_still_give_a_report(stands, tmp_path, level):
    detect(
        write_raster(tmp_path / "a.tif", np.full((3, 300, 300), level, "uint8")),
        tmp_path / "c.gpkg",
    )
    for polygons in (None, stands):
        outputs = {
            "output": tmp_path / "t.gpkg",
            "output_stands": tmp_path / "s.gpkg",
            "report": tmp_path / "r.html",
        }
        figures = statistics(tmp_path / "c.gpkg", polygons, **outputs)
        assert (figures["count"], figures["mean_width"]) == (0, None)
        assert "holds no trees" in (tmp_path / "r.html").read_text(encoding="utf-8")


def test_height_is_the_highest_cell_under_the_crown(tmp_path):
    heights = np.full((1, 40, 40), 5, "float32")
    heights[0, 11:14, 11:14], heights[0, 10, 15], heights[0, 30:, 30:] = 21.5, 40, -9999
    chm = write_raster(tmp_path / "chm.tif", heights, TRANSFORM * Affine.scale(10), nodata=-9999)
    shapes = [
        box(10, 10, 4, 6),
        box(15.1, 10.1, 0.2, 0.2),
        box(32, 32, 3, 3),
        box(90, 90, 3, 3),
        box(-2, 0, 4, 4),
    ]
    in_degrees = move_to_crs(np.array(shapes), CRS(UTM), CRS(4326))
    statistics(
        write_vector(tmp_path / "c.gpkg", in_degrees, "EPSG:4326"),
        chm=chm,
        output=tmp_path / "t.gpkg",
    )
    assert read_vector(tmp_path / "t.gpkg").fields["height_m"] == pytest.approx(
        [21.5, 40, np.nan, np.nan, 5], nan_ok=True
    )


def test_inputs_from_elsewhere_are_refused(survey, crowns, tmp_path):
    with pytest.raises(CrownwiseError, match=r"No polygon of far\.gpkg"):
        statistics(crowns, write_vector(tmp_path / "far.gpkg", [box(9000, 0, 50, 50)]))
    with pytest.raises(CrownwiseError, match="3 bands"):
        statistics(crowns, chm=survey["season_a"])
    with pytest.raises(CrownwiseError, match="holds no polygons"):
        statistics(crowns, write_vector(tmp_path / "points.gpkg", [shapely.Point(WEST, NORTH)]))


@pytest.mark.parametrize(
    "crs", [4326, 3857, 3413, 6933, 4807, "+proj=tmerc +lon_0=15 +datum=WGS84 +units=us-ft"]
)
def test_widths_and_areas_are_geodesic_in_any_crs(crs):
    rng, earth = np.random.default_rng(0), Geod(ellps="WGS84")
    latitudes, across, down = rng.uniform(35, 75, 30), *rng.uniform(1, 25, (2, 30))
    east = earth.fwd(np.full(30, 15), latitudes, np.full(30, 90), across)[0]
    north = earth.fwd(np.full(30, 15), latitudes, np.zeros(30), down)[1]
    measures = measure_crowns(
        move_to_crs(shapely.box(15, latitudes, east, north), CRS(4326), CRS(crs)), CRS(crs)
    )
    assert measures["width_ew"] == pytest.approx(across, abs=0.005)
    assert measures["width_ns"] == pytest.approx(down, abs=0.005)
    assert measures["area_m2"] == pytest.approx(across * down, rel=1e-3)


@pytest.mark.parametrize("seed", range(3))
def test_cover_by_cells_equals_one_big_union(seed):
    rng = np.random.default_rng(seed)
    discs = shapely.buffer(
        shapely.points(rng.uniform(0, 200, (1500, 2))), rng.uniform(1, 5, 1500), quad_segs=2
    )
    grounds = [shapely.Point(60, 70).buffer(80), shapely.box(0, 0, 200, 200), shapely.Polygon()]
    assert covered_areas(discs, grounds) == pytest.approx(
        shapely.area(shapely.intersection(shapely.union_all(discs), grounds))
    )


def test_stands_without_a_name_go_by_their_id(crowns, tmp_path):
    blocks = write_vector(
        tmp_path / "b.gpkg", [box(0, 0, 100, 100)], length=[400.0], BlockID=[3308]
    )
    statistics(crowns, blocks, output_stands=tmp_path / "s.gpkg")
    assert read_vector(tmp_path / "s.gpkg").fields["stand"].tolist() == ["3308"]
