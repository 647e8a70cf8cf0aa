import numpy as np
import pytest
import rasterio
from affine import Affine

from crownwise.engine.errors import CrownwiseError
from crownwise.engine.feedback import SILENT
from crownwise.engine.map_jobs import CanopyHeight, StackLayers
from crownwise.engine.stack.layers import open_layers
from crownwise.engine.stack.scaling import ScaledStack
from crownwise.worker import run
from support.files import TRANSFORM, read_raster, warped, write_raster
from support.jobs import output, raster


def flat(path, *values, dtype="float32", **options):
    return write_raster(
        path, np.array(values, dtype)[:, None, None] * np.ones((20, 20), dtype), **options
    )


def stack(paths, path, *indices, **options):
    run(StackLayers(list(map(raster, paths)), output(path), list(indices), **options))
    with rasterio.open(path) as dataset:
        return dict(zip(dataset.descriptions, dataset.read()))


def height(dsm, dtm, path):
    run(CanopyHeight(raster(dsm), raster(dtm), output(path)))
    return read_raster(path)[0][0]


def test_indices_follow_their_formulas(tmp_path):
    layer = flat(
        tmp_path / "ms.tif", 0.1, 0.05, 0.2, 0.5, names=("Green", "RED", "RedEdge", "Near-infrared")
    )
    bands = stack([layer], tmp_path / "s.tif", "NDVI", "GNDVI", "NDRE", "CI")
    indices = [bands[name][5, 5] for name in ("ndvi", "gndvi", "ndre", "ci")]
    assert indices == pytest.approx([0.45 / 0.55, 0.4 / 0.6, 0.3 / 0.7, 1.5])


def test_an_index_takes_the_red_of_its_own_camera(tmp_path):
    files = [flat(tmp_path / "photo.tif", 200, 150, 100, dtype="uint8")]
    for name, value in (("G", 900), ("NIR", 3000), ("R", 1000), ("RE", 2000)):
        files.append(flat(tmp_path / f"DJI_0154_MS_{name}.TIF", value, dtype="uint16"))
    bands = stack(files, tmp_path / "s.tif", "NDVI")
    assert list(bands) == ["red", "green", "blue", "green 2", "nir", "red 2", "red edge", "ndvi"]
    assert bands["ndvi"][0, 0] == 0.5


def test_each_season_gets_its_own_index_also_in_a_stack(tmp_path):
    names = ("red", "nir")
    seasons = [flat(tmp_path / f"{n}.tif", 1, nir, names=names) for n, nir in (("a", 3), ("b", 9))]
    stack(seasons, tmp_path / "s.tif")
    bands = stack([tmp_path / "s.tif"], tmp_path / "t.tif", "NDVI")
    assert (bands["ndvi"][0, 0], bands["ndvi 2"][0, 0]) == pytest.approx((0.5, 0.8))


def test_a_missing_band_is_named(survey, tmp_path):
    with pytest.raises(CrownwiseError, match=r"NDRE needs .*red edge.* red, green, blue"):
        stack([survey["season_a"]], tmp_path / "s.tif", "NDRE")


def test_alignment_takes_out_the_second_seasons_offset(survey, tmp_path):
    def likeness(align):
        bands = stack([survey["season_a"], survey["season_b"]], tmp_path / "s.tif", align=align)
        return np.corrcoef(*(bands[n][50:-50, 50:-50].ravel() for n in ("blue", "blue 2")))[0, 1]

    assert likeness(True) > likeness(False) + 0.15


def test_layers_that_do_not_overlap_are_refused(tmp_path):
    far = flat(tmp_path / "far.tif", 1, transform=TRANSFORM * Affine.translation(500, 0))
    with pytest.raises(CrownwiseError, match="do not overlap"):
        stack([flat(tmp_path / "a.tif", 1), far], tmp_path / "s.tif")


def test_canopy_height_across_grids_and_systems(survey, tmp_path):
    terrain, transform = warped(*read_raster(survey["dtm"]), "EPSG:4326")
    dtm = write_raster(tmp_path / "dtm.tif", terrain, transform, "EPSG:4326", nodata=0)
    error = height(survey["dsm"], dtm, tmp_path / "h.tif") - read_raster(survey["chm"])[0][0]
    assert np.nanmax(abs(error)) < 0.1
    assert np.isnan(error).mean() < 0.01


def test_no_data_stays_no_data_and_units_count(tmp_path):
    surface = np.full((1, 20, 20), 1250, "int16")
    surface[0, :5], surface[0, 10] = -9999, 900
    dsm = write_raster(tmp_path / "dsm.tif", surface, nodata=-9999)
    with rasterio.open(dsm, "r+") as dataset:
        dataset.units = ["cm"]
    heights = height(dsm, flat(tmp_path / "dtm.tif", 10), tmp_path / "h.tif")
    assert np.isnan(heights[:5]).all()
    assert (heights[7, 0], heights[10, 0]) == pytest.approx((2.5, 0))


def test_swapped_height_models_are_refused(survey, tmp_path):
    with pytest.raises(CrownwiseError, match="Swap them"):
        height(survey["dtm"], survey["dsm"], tmp_path / "h.tif")


def test_canopy_height_matches_a_real_one(data, tmp_path):
    heights = height(data / "pycrown/dsm.tif", data / "pycrown/dtm.tif", tmp_path / "h.tif")
    assert np.nanmedian(abs(heights - read_raster(data / "pycrown/chm.tif")[0][0])) < 0.1


def test_a_gap_is_filled_like_the_data_around_it(tmp_path):
    pixels = np.full((1, 60, 60), 0.25, "float32")
    pixels[:, :, 30:] = np.nan
    with open_layers([raster(write_raster(tmp_path / "chm.tif", pixels))]) as layers:
        reader = layers.reader(layers.bands, None, False, SILENT)
        patch = ScaledStack(reader, np.array([[0, 1]])).read_filled((0, 0, 30, 60), 13)
    assert patch.valid.sum() == 30 * 60
    assert patch.data == pytest.approx(0.25, abs=1e-4)
