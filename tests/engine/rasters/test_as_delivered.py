"""The same scene, stored in the ways that tools store it, gives the same crowns."""

import cv2
import numpy as np
import pytest
import rasterio
import rasterio.shutil
import shapely
from affine import Affine

from crownwise.engine.errors import CrownwiseError
from crownwise.engine.jobs import RasterInput
from support.files import NORTH, TRANSFORM, WEST, warped, write_raster
from support.jobs import agreement, detect

RGB = ("red", "green", "blue")


def assert_like(found, clean):
    assert len(found) == pytest.approx(len(clean), rel=0.05)
    assert found.fields["width_m"].mean() == pytest.approx(clean.fields["width_m"].mean(), rel=0.03)


@pytest.mark.parametrize("kind", ["alpha", "nodata", "mask", "nan", "black", "assigned"])
def test_a_margin_changes_nothing(scene, clean, tmp_path, kind):
    padding = ((137, 53), (1501, 77))
    valid = np.pad(np.ones(scene[0].shape[1:], bool), padding)
    noise = np.random.default_rng(0).integers(0, 255, (3, *valid.shape), np.uint8)
    pixels = np.pad(scene[0], ((0, 0), *padding))
    noisy, white = np.where(valid, pixels, noise), np.where(valid, pixels, np.uint8(255))
    data, options = {
        "alpha": (np.vstack([noisy, [valid * np.uint8(255)]]), {"tags": (*RGB, "alpha")}),
        "nodata": (white, {"nodata": 255}),
        "mask": (noisy, {"mask": valid}),
        "nan": (np.where(valid, pixels, np.nan).astype("float32"), {}),
        "black": (pixels, {}),
        "assigned": (white, {}),
    }[kind]
    path = write_raster(
        tmp_path / "a.tif", data, TRANSFORM * Affine.translation(-1501, -137), **options
    )
    source = RasterInput(str(path), nodata=[255] if kind == "assigned" else None)
    found = detect(source, tmp_path / "c.gpkg")
    assert agreement(found, clean) > 0.995
    assert found.fields["on_edge"].sum() == pytest.approx(clean.fields["on_edge"].sum(), abs=1)
    assert shapely.total_bounds(found.geometries) == pytest.approx(
        [WEST, NORTH - 90, WEST + 120, NORTH], abs=0.5
    )


def test_infrared_tagged_as_alpha_is_data(scene, clean, tmp_path):
    infrared = scene[0][1:2].copy()
    infrared[:, :300] = 0
    path = write_raster(tmp_path / "a.tif", np.vstack([scene[0], infrared]), tags=(*RGB, "alpha"))
    assert agreement(detect(path, tmp_path / "c.gpkg"), clean) == 1


def test_glare_at_the_nodata_value_is_no_edge(scene, clean, tmp_path):
    pixels = scene[0].copy()
    pixels[:, 20:-20:37, 20:-20:41] = 255
    found = detect(write_raster(tmp_path / "a.tif", pixels, nodata=255), tmp_path / "c.gpkg")
    assert found.fields["on_edge"].sum() <= clean.fields["on_edge"].sum() + 2


@pytest.mark.parametrize(
    ("dtype", "factor"),
    [("uint16", 257), ("uint16", 16), ("float32", 1), ("float32", 1 / 255), ("int32", 1)],
)
def test_any_value_range(scene, clean, tmp_path, dtype, factor):
    path = write_raster(tmp_path / "a.tif", (scene[0] * float(factor)).astype(dtype))
    assert agreement(detect(path, tmp_path / "c.gpkg"), clean) == 1


@pytest.mark.parametrize("factor", [0.3 / 255, 5, 40])
def test_values_that_fill_no_usual_range_are_stretched(scene, clean, tmp_path, factor):
    path = write_raster(tmp_path / "a.tif", scene[0] * np.float32(factor))
    assert_like(detect(path, tmp_path / "c.gpkg"), clean)


@pytest.mark.parametrize("how", ["tags", "names", "choice"])
def test_bands_in_another_order(scene, clean, tmp_path, how):
    data, options = {
        "tags": (scene[0][::-1], {"tags": RGB[::-1]}),
        "names": (
            scene[0][[2, 1, 1, 0, 1]],
            {"names": ("Blue", "Green", "Red edge", "Red", "NIR")},
        ),
        "choice": (scene[0][[2, 1, 1, 0, 1]], {}),
    }[how]
    path = write_raster(tmp_path / "a.tif", data, **options)
    source = RasterInput(str(path), bands=[4, 2, 1] if how == "choice" else None)
    assert agreement(detect(source, tmp_path / "c.gpkg"), clean) == 1


@pytest.mark.parametrize("names", [("",) * 5, ("Green", "Red", "Red edge", "NIR"), ("",)])
def test_unknown_bands_are_not_guessed(scene, tmp_path, names):
    path = write_raster(
        tmp_path / "a.tif", scene[0][[0] * len(names)].astype("uint16"), names=names
    )
    with pytest.raises(CrownwiseError, match=r"a\.tif.*choose the three bands"):
        detect(path, tmp_path / "c.gpkg")


@pytest.mark.parametrize(("across", "down"), [(4, 4), (2, 2), (2, 1), (1.37, 2.6)])
def test_any_pixel_size(scene, clean, tmp_path, across, down):
    size = (round(1200 * across), round(900 * down))
    data = np.stack([cv2.resize(band, size, interpolation=cv2.INTER_CUBIC) for band in scene[0]])
    path = write_raster(
        tmp_path / "a.tif", data, TRANSFORM * Affine.scale(1200 / size[0], 900 / size[1])
    )
    found = detect(path, tmp_path / "c.gpkg")
    assert_like(found, clean)
    assert agreement(found, clean) > 0.95


@pytest.mark.parametrize(
    "crs",
    [
        "EPSG:4326",
        "EPSG:3857",
        "+proj=tmerc +lon_0=15 +datum=WGS84 +units=us-ft",
        "EPSG:32633+5773",
        "EPSG:3413",
    ],
)
def test_any_coordinate_system(scene, clean, tmp_path, crs):
    at_60_north = Affine.translation(0, 1_252_000) * TRANSFORM
    path = write_raster(tmp_path / "a.tif", *warped(scene[0], at_60_north, crs), crs)
    assert_like(detect(path, tmp_path / "c.gpkg"), clean)


def test_south_up(scene, clean, tmp_path):
    path = write_raster(
        tmp_path / "a.tif", scene[0][:, ::-1], Affine(0.1, 0, WEST, 0, 0.1, NORTH - 90)
    )
    assert agreement(detect(path, tmp_path / "c.gpkg"), clean) == 1


def test_rotated(scene, clean, tmp_path):
    path = write_raster(tmp_path / "a.tif", scene[0], TRANSFORM * Affine.rotation(30))
    assert_like(detect(path, tmp_path / "c.gpkg"), clean)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("striped.tif", {"driver": "GTiff", "blockysize": 1}),
        (
            "ycbcr.tif",
            {"driver": "GTiff", "compress": "jpeg", "photometric": "ycbcr", "jpeg_quality": 90},
        ),
        ("webp.tif", {"driver": "GTiff", "compress": "webp", "webp_level": 90}),
        ("cog.tif", {"driver": "COG"}),
        ("forêt d'été 森林.vrt", {"driver": "VRT"}),
    ],
)
def test_any_container(survey, clean, tmp_path, name, options):
    rasterio.shutil.copy(survey["season_a"], tmp_path / name, **options)
    assert agreement(detect(tmp_path / name, tmp_path / "树 é.gpkg"), clean) > 0.95


def test_a_photo_needs_its_pixel_size_and_then_keeps_its_coordinates(scene, clean, tmp_path):
    path = write_raster(tmp_path / "photo.png", scene[0], None, None, driver="PNG")
    with pytest.raises(CrownwiseError, match=r"photo\.png.*pixel size"):
        detect(path, tmp_path / "c.gpkg")
    found = detect(RasterInput(str(path), pixel_size=0.1), tmp_path / "c.gpkg")
    assert_like(found, clean)
    assert shapely.total_bounds(found.geometries) == pytest.approx([0, -900, 1200, 0], abs=5)


def test_a_sparse_giant_reads_only_what_it_holds(scene, clean, tmp_path):
    profile = {"width": 60_000, "height": 60_000, "count": 3, "dtype": "uint8", "crs": "EPSG:32633"}
    transform = TRANSFORM * Affine.translation(-30_000, -30_000)
    with rasterio.open(
        tmp_path / "a.tif", "w", transform=transform, tiled=True, sparse_ok=True, **profile
    ) as out:
        out.write(scene[0], window=((30_000, 30_900), (30_000, 31_200)))
    assert agreement(detect(tmp_path / "a.tif", tmp_path / "c.gpkg"), clean) > 0.995


@pytest.mark.parametrize("share", [0, 0.0001, 0.5])
def test_a_truncated_raster_is_named(scene, tmp_path, share):
    path = write_raster(tmp_path / "cut.tif", scene[0], compress="deflate")
    path.write_bytes(path.read_bytes()[: int(path.stat().st_size * share)])
    with pytest.raises(CrownwiseError, match=r"cut\.tif"):
        detect(path, tmp_path / "c.gpkg")
    assert list(tmp_path.iterdir()) == [path]


def test_metres_labelled_as_degrees_are_refused(scene, tmp_path):
    with pytest.raises(CrownwiseError, match="outside its coordinate system"):
        detect(write_raster(tmp_path / "a.tif", scene[0], crs="EPSG:4326"), tmp_path / "c.gpkg")


def test_satellite_pixels_are_refused(scene, tmp_path):
    path = write_raster(tmp_path / "a.tif", scene[0], TRANSFORM * Affine.scale(100))
    with pytest.raises(CrownwiseError, match="10 m, too coarse"):
        detect(path, tmp_path / "c.gpkg")


def test_every_real_format_works_or_is_explained(data, tmp_path):
    refusals = {}
    files = sorted(data.glob("formats/*/*.tif"))
    for path in files:
        try:
            assert shapely.is_valid(detect(path, tmp_path / "c.gpkg").geometries).all()
        except CrownwiseError as error:
            refusals[path.name] = str(error)
    assert all(name in message for name, message in refusals.items())
    assert "control points" in refusals["cog_gcps.tif"]
    assert "australia.tif" not in refusals
