import cv2
import numpy as np
import pyogrio
import pytest
import shapely
from affine import Affine

from crownwise.engine.errors import CrownwiseError
from crownwise.engine.jobs import QUALITIES, SHIPPED_MODEL, Extent
from crownwise.engine.vectors.read import move_to_crs
from support.files import (
    NORTH,
    TRANSFORM,
    UTM,
    WEST,
    read_raster,
    read_vector,
    warped,
    write_raster,
    write_vector,
)
from support.jobs import agreement, detect, recording, vector
from support.onnx_models import credulous, load_shipped, with_card

SCHEMA = ["tree_id", "score", "width_ns", "width_ew", "width_m", "area_m2", "on_edge"]


def test_finds_the_simulated_trees(survey, clean):
    assert agreement(clean, read_vector(survey["crowns"])) > 0.85
    assert list(clean.fields) == SCHEMA
    assert clean.fields["tree_id"].tolist() == list(range(1, len(clean) + 1))


def test_widths_are_the_outlines_extents(clean):
    west, south, east, north = shapely.bounds(clean.geometries).T
    assert clean.fields["width_ew"] == pytest.approx(east - west, rel=1e-3)
    assert clean.fields["width_ns"] == pytest.approx(north - south, rel=1e-3)
    assert clean.fields["width_m"] == pytest.approx((east - west + north - south) / 2, rel=1e-3)


def test_only_crowns_at_the_edge_are_flagged(clean):
    gap = shapely.distance(
        clean.geometries, shapely.box(WEST, NORTH - 90, WEST + 120, NORTH).boundary
    )
    assert (gap < 0.2).sum() > 10
    assert clean.fields["on_edge"][gap < 0.2].all()
    assert not clean.fields["on_edge"][gap > 0.4].any()


@pytest.mark.parametrize("tile_size", [448, 608])
def test_the_tile_grid_does_not_show(survey, clean, tmp_path, tile_size):
    model = with_card(tmp_path / "m.onnx", tile_size=tile_size)
    assert agreement(detect(survey["season_a"], tmp_path / "c.gpkg", model=model), clean) > 0.99


def test_the_tile_grid_does_not_show_in_a_pair(survey, tmp_path):
    a, b = survey["season_a"], survey["season_b"]
    tiled = detect(a, tmp_path / "c.gpkg", b, model=with_card(tmp_path / "m.onnx", tile_size=448))
    assert agreement(tiled, detect(a, tmp_path / "whole.gpkg", b)) > 0.99


def test_a_crop_gives_the_same_crowns_inside(scene, clean, tmp_path):
    path = write_raster(
        tmp_path / "a.tif", scene[0][:, 7:, 13:], TRANSFORM * Affine.translation(13, 7)
    )
    assert agreement(detect(path, tmp_path / "c.gpkg"), clean) > 0.97


def test_400_saplings_in_one_tile_are_not_capped(scene, clean, tmp_path):
    path = write_raster(tmp_path / "a.tif", np.tile(scene[0], (1, 2, 1))[:, :1800])
    model = with_card(tmp_path / "m.onnx", tile_size=2304)
    assert len(detect(path, tmp_path / "c.gpkg", model=model)) > max(400, 1.9 * len(clean))


@pytest.mark.parametrize(("geometry", "vertices"), [("box", 5), ("point", 1)])
def test_other_geometries_are_the_same_trees(survey, clean, tmp_path, geometry, vertices):
    found = detect(survey["season_a"], tmp_path / "c.gpkg", geometry=geometry)
    assert set(shapely.get_num_coordinates(found.geometries)) == {vertices}
    assert found.fields["width_m"] == pytest.approx(clean.fields["width_m"], abs=0.002)


def test_a_higher_confidence_is_a_filter(survey, clean, tmp_path):
    found = detect(survey["season_a"], tmp_path / "c.gpkg", confidence=0.65)
    assert 0 < len(found) == (clean.fields["score"] > 0.65).sum() < len(clean)


@pytest.mark.parametrize("kind", ["polygons", "extent"])
def test_an_area_keeps_whole_crowns_whose_centre_it_holds(survey, clean, tmp_path, kind):
    area = shapely.box(WEST + 31, NORTH - 70, WEST + 88, NORTH - 13)
    limit = {"extent": Extent(list(area.bounds), UTM)}
    if kind == "polygons":
        area = area.centroid.buffer(30)
        in_degrees = move_to_crs(area, clean.crs, clean.crs.geodetic_crs)
        limit = {"area": vector(write_vector(tmp_path / "area.shp", [in_degrees], "EPSG:4326"))}
    found = detect(survey["season_a"], tmp_path / "c.gpkg", **limit)
    assert (
        agreement(found, clean.subset(shapely.intersects(area, shapely.centroid(clean.geometries))))
        > 0.99
    )
    assert not found.fields["on_edge"].any()


def test_an_area_elsewhere_is_refused(survey, tmp_path):
    with pytest.raises(CrownwiseError, match="area lies outside"):
        detect(
            survey["season_a"], tmp_path / "c.gpkg", extent=Extent([-70, 10, -69, 11], "EPSG:4326")
        )


@pytest.mark.parametrize("colour", [(0, 0, 0), (150, 140, 110), (40, 70, 110)])
def test_no_trees_give_an_empty_layer_with_all_fields(tmp_path, colour):
    plain = np.zeros((3, 400, 400), "uint8") + np.array(colour, "uint8")[:, None, None]
    assert len(detect(write_raster(tmp_path / "a.tif", plain), tmp_path / "c.gpkg")) == 0
    info = pyogrio.read_info(tmp_path / "c.gpkg")
    assert (list(info["fields"]), info["geometry_type"]) == (SCHEMA, "Polygon")


@pytest.mark.parametrize("quality", ["accurate", "fast"])
def test_a_white_margin_holds_no_trees(scene, tmp_path, quality):
    pixels = np.pad(scene[0][:, :300, :300], ((0, 0), (0, 500), (0, 500)), constant_values=255)
    image = write_raster(tmp_path / "a.tif", pixels)
    found = detect(image, tmp_path / "c.gpkg", quality=quality, confidence=0.2)
    assert len(found) > 10
    assert shapely.intersects(
        found.geometries, shapely.box(WEST, NORTH - 30, WEST + 30, NORTH)
    ).all()


def test_no_model_of_ours_finds_trees_in_one_flat_colour(tmp_path):
    image = write_raster(tmp_path / "a.tif", np.full((3, 600, 600), 255, "uint8"))
    model = str(credulous(tmp_path / "m.onnx", logits=8))
    assert detect(image, tmp_path / "c.gpkg", model=model).fields["on_edge"].all()


@pytest.mark.parametrize("quality", QUALITIES)
def test_mottled_water_soil_and_snow_hold_no_trees(tmp_path, quality):
    rng, grounds = np.random.default_rng(0), []
    for colour in ((45, 65, 95), (70, 68, 72), (135, 95, 70), (235, 235, 240), (100, 145, 70)):
        mottle = cv2.GaussianBlur(rng.normal(0, 140, (400, 400)), (0, 0), 10)  # by 4 grey levels
        grounds.append(np.array(colour)[:, None, None] + mottle + rng.normal(0, 2, (400, 400)))
    path = write_raster(tmp_path / "a.tif", np.dstack(grounds).clip(1, 255).astype("uint8"))
    assert len(detect(path, tmp_path / "c.gpkg", quality=quality)) == 0


def test_season_b_is_aligned_in_any_crs_resolution_and_extent(survey, clean, tmp_path):
    pixels, transform = read_raster(survey["season_b"])
    part = np.vstack([pixels, pixels[:1]])[:, :, :800]
    b = write_raster(
        tmp_path / "b.tif",
        *warped(part, Affine.translation(6, 0) * transform, "EPSG:3857"),
        "EPSG:3857",
    )
    feedback, messages = recording()
    found = detect(survey["season_a"], tmp_path / "c.gpkg", b, feedback)
    assert any("moves -6.8" in text or "moves -6.7" in text for text in messages)
    assert agreement(found, read_vector(survey["crowns"])) > 0.85
    beyond_b = [
        layer.subset(shapely.bounds(layer.geometries)[:, 0] > WEST + 100)
        for layer in (found, clean)
    ]
    assert agreement(*beyond_b) == 1


def test_season_b_fills_a_hole_in_season_a(survey, scene, tmp_path):
    holed = scene[0].copy()
    holed[:, 100:400, 100:500] = 0
    found = detect(
        write_raster(tmp_path / "a.tif", holed, nodata=0), tmp_path / "c.gpkg", survey["season_b"]
    )
    hole = shapely.box(WEST + 10, NORTH - 40, WEST + 50, NORTH - 10)
    inside = [
        layer.subset(shapely.within(layer.geometries, hole))
        for layer in (found, read_vector(survey["crowns"]))
    ]
    assert agreement(*inside) > 0.75


def test_a_blank_season_b_costs_nothing(survey, scene, clean, tmp_path):
    b = write_raster(tmp_path / "b.tif", scene[0] * 0, nodata=0)
    assert agreement(detect(survey["season_a"], tmp_path / "c.gpkg", b), clean) == 1


@pytest.mark.parametrize("quality", QUALITIES)
@pytest.mark.parametrize("spoil", [lambda b: b * 0 + 200, lambda b: b[:, ::-1, ::-1]])
def test_a_useless_season_b_takes_no_crown_away(survey, scene, tmp_path, spoil, quality):
    b = write_raster(tmp_path / "b.tif", spoil(scene[0]))
    alone = detect(survey["season_a"], tmp_path / "a.gpkg", quality=quality)
    paired = detect(survey["season_a"], tmp_path / "c.gpkg", b, align=False, quality=quality)
    assert agreement(paired, alone) > 0.98


def test_seasons_that_do_not_match_stop_with_the_ways_on(survey, scene, tmp_path):
    b = write_raster(tmp_path / "b.tif", scene[0][:, ::-1, ::-1])
    with pytest.raises(
        CrownwiseError, match=r"b\.tif could not be matched.*season A alone.*alignment off"
    ):
        detect(survey["season_a"], tmp_path / "c.gpkg", b)
    assert len(detect(survey["season_a"], tmp_path / "c.gpkg", b, align=False))


def test_seasons_that_do_not_overlap_are_refused(survey, scene, tmp_path):
    b = write_raster(tmp_path / "b.tif", scene[0], Affine.translation(5000, 0) * TRANSFORM)
    with pytest.raises(CrownwiseError, match="do not overlap"):
        detect(survey["season_a"], tmp_path / "c.gpkg", b, align=False)


def test_the_crown_width_sets_the_scale(scene, clean, tmp_path):
    giants = write_raster(tmp_path / "a.tif", scene[0], TRANSFORM * Affine.scale(4))
    found = detect(giants, tmp_path / "c.gpkg", crown_width=20)
    assert found.fields["width_m"].mean() == pytest.approx(
        4 * clean.fields["width_m"].mean(), rel=0.03
    )


@pytest.mark.parametrize("length", [0, 1000, None])
def test_a_broken_or_missing_model_is_named(survey, tmp_path, length):
    if length is not None:
        (tmp_path / "m.onnx").write_bytes(SHIPPED_MODEL.read_bytes()[:length])
    with pytest.raises(CrownwiseError, match=r"m\.onnx cannot be run"):
        detect(survey["season_a"], tmp_path / "c.gpkg", model=str(tmp_path / "m.onnx"))


def test_a_newer_ir_version_runs(survey, clean, tmp_path):
    model = load_shipped()
    model.ir_version = 99
    (tmp_path / "m.onnx").write_bytes(model.SerializeToString())
    assert len(
        detect(survey["season_a"], tmp_path / "c.gpkg", model=str(tmp_path / "m.onnx"))
    ) == len(clean)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format_version": 2}, "newer Crownwise"),
        ({"tile_size": 10**9}, "no usable"),
        ({"resolution": "fine"}, "no usable"),
        ({"bands": ["nir", "red", "green"]}, "bands nir, red, green"),
        ({"seasons": [2]}, "needs two seasons"),
    ],
)
def test_a_model_that_does_not_fit_is_refused(survey, tmp_path, change, message):
    with pytest.raises(CrownwiseError, match=message):
        detect(
            survey["season_a"], tmp_path / "c.gpkg", model=with_card(tmp_path / "m.onnx", **change)
        )


def test_the_log_names_the_provider_and_gpu_insists(survey, tmp_path):
    feedback, messages = recording()
    detect(survey["season_a"], tmp_path / "c.gpkg", feedback=feedback)
    if "The model runs on CPUExecutionProvider." not in messages:
        pytest.skip("this machine has a working GPU")
    with pytest.raises(CrownwiseError, match="No GPU could be used"):
        detect(survey["season_a"], tmp_path / "c.gpkg", device="gpu")
