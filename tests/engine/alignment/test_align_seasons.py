import cv2
import numpy as np
import pytest
import rasterio
from affine import Affine

from crownwise.engine.alignment.fitting import agree_with_neighbours, fit_simplest, rms
from crownwise.engine.errors import CrownwiseError
from crownwise.engine.jobs import Output
from crownwise.engine.simulation.forest import SPECIES, grow_forest
from crownwise.engine.simulation.render import SUMMER, Season, render_season
from support.files import TRANSFORM, read_raster, read_vector, warped, write_raster
from support.jobs import align


def shift_of(figures):
    return figures["shift_x"], figures["shift_y"]


def test_the_sample_seasons(survey, tmp_path):
    ties = Output(str(tmp_path / "ties.gpkg"))
    figures = align(survey["season_a"], survey["season_b"], tmp_path / "o.tif", tie_points=ties)
    assert shift_of(figures) == pytest.approx((-0.8, 0.5), abs=0.05)
    assert figures["method"] == "shift"
    assert figures["rmse"] < 0.05 < 0.9 < figures["rmse_before"]
    assert np.median(read_vector(ties.path).fields["shift_x"]) == pytest.approx(-0.8, abs=0.05)
    with rasterio.open(tmp_path / "o.tif") as aligned:
        assert (aligned.transform, aligned.shape) == (TRANSFORM, (900, 1200))
        assert (aligned.block_shapes[0], aligned.compression.name) == ((512, 512), "deflate")
        assert abs(aligned.read().astype(int) - read_raster(survey["season_b"])[0]).mean() < 2


@pytest.mark.parametrize("name", ["multispectral", "infrared", "thermal", "chm", "dsm"])
def test_other_sensors_far_off(survey, tmp_path, name):
    pixels, transform = read_raster(survey.get(name, survey["multispectral"]))
    pixels = pixels[-1:] if name == "infrared" else pixels
    target = write_raster(tmp_path / "t.tif", pixels, Affine.translation(-13.37, 11.2) * transform)
    assert shift_of(align(survey["season_a"], target, tmp_path / "o.tif")) == pytest.approx(
        (13.37, -11.2), abs=0.15
    )


def test_opposite_shadows_and_leaf_fall(survey, tmp_path):
    forest = grow_forest(1, 120, 90)
    bare = np.isin(
        forest.species, [i for i, kind in enumerate(SPECIES) if kind.name in ("oak", "birch")]
    )
    twigs = np.random.default_rng(0).random(forest.owner.shape) < 0.25
    fallen = (forest.owner >= 0) & bare[forest.owner] & ~twigs
    forest.canopy[fallen], forest.owner[fallen] = 0, -1
    winter = render_season(forest, Season("autumn", SUMMER.sun_azimuth + 180, 40, (150, 130, 110)))
    target = write_raster(tmp_path / "t.tif", winter, Affine.translation(3, 2) * TRANSFORM)
    assert shift_of(align(survey["season_a"], target, tmp_path / "o.tif")) == pytest.approx(
        (-3, -2), abs=0.15
    )


def test_another_crs_and_a_chosen_resolution(survey, tmp_path):
    target = write_raster(
        tmp_path / "t.tif", *warped(*read_raster(survey["season_b"]), "EPSG:4326"), "EPSG:4326"
    )
    figures = align(survey["season_a"], target, tmp_path / "o.tif", resolution=0.3)
    assert shift_of(figures) == pytest.approx((-0.8, 0.5), abs=0.05)
    assert read_raster(tmp_path / "o.tif")[0].shape == (3, 300, 400)


def test_a_rotation_and_a_smooth_warp_are_undone(tmp_path):
    image = render_season(grow_forest(2, 200, 200), SUMMER)
    y, x = np.indices((2000, 2000), "float32")
    turn = np.radians(0.5)
    from_x = (x - turn * (y - 1000) + 10 * np.sin(y / 300)).astype("float32")
    from_y = (y + turn * (x - 1000) + 10 * np.cos(x / 350)).astype("float32")
    bent = np.stack([cv2.remap(band, from_x, from_y, cv2.INTER_LINEAR) for band in image])
    # Two more bands carry each pixel's true place through the alignment.
    target = write_raster(
        tmp_path / "t.tif",
        np.vstack([bent, [from_x, from_y]]),
        names=("red", "green", "blue", "x", "y"),
    )
    figures = align(write_raster(tmp_path / "r.tif", image), target, tmp_path / "o.tif")
    errors = read_raster(tmp_path / "o.tif")[0][3:] - [x, y]
    assert figures["method"] == "warp"
    assert np.sqrt(np.nanmean(errors**2, axis=(1, 2)).sum()) * 0.1 < 0.1


@pytest.mark.parametrize("kind", ["alpha", "nodata", "mask", "infrared"])
def test_bands_type_and_mask_are_kept(survey, scene, tmp_path, kind):
    valid = np.ones((900, 1200), bool)
    valid[200:400, 300:600] = False
    pixels = scene[0] * np.uint16(257)
    tags = {"tags": ("red", "green", "blue", "alpha")}
    data, options = {
        "alpha": (np.vstack([pixels, [valid * np.uint16(65535)]]), tags),
        "nodata": (np.where(valid, pixels, np.uint16(7)), {"nodata": 7}),
        "mask": (pixels, {"mask": valid}),
        "infrared": (pixels[[0, 1, 2, 1]], {"mask": valid, **tags}),
    }[kind]
    target = write_raster(tmp_path / "t.tif", data, Affine.translation(2, 0) * TRANSFORM, **options)
    align(survey["season_a"], target, tmp_path / "o.tif")
    with rasterio.open(tmp_path / "o.tif") as aligned:
        assert (aligned.count, aligned.dtypes[0]) == (len(data), "uint16")
        assert ((aligned.dataset_mask() > 0) == valid).all()
        assert abs(aligned.read().astype(int) - data)[:, valid].mean() < 100


@pytest.mark.parametrize("kind", ["other forest", "flat", "too far", "noise band"])
def test_no_match_writes_nothing(survey, scene, tmp_path, kind):
    pixels = {
        "other forest": render_season(grow_forest(5, 120, 90), SUMMER),
        "flat": np.full_like(scene[0], 120),
        "too far": np.roll(scene[0], 350, axis=2),
        "noise band": np.random.default_rng(0).random((1, 900, 1200), "float32"),
    }[kind]
    target = write_raster(tmp_path / "t.tif", pixels)
    with pytest.raises(CrownwiseError, match="do not match"):
        align(survey["season_a"], target, tmp_path / "o.tif")
    assert list(tmp_path.iterdir()) == [target]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", ["shift", "affine", "warp"])
def test_the_simplest_model_wins_despite_outliers(seed, kind):
    rng = np.random.default_rng(seed)
    points = rng.uniform(-200, 200, (200, 2))
    bend = {"shift": 0 * points, "affine": 0.005 * points[:, ::-1], "warp": np.sin(points / 90)}
    truth = bend[kind] + (1, -2)
    offsets = truth + rng.normal(0, 0.05, truth.shape)
    offsets[:15] += rng.choice([-2.5, 2.5], (15, 2))
    used = agree_with_neighbours(points, offsets, 0.2)
    fit = fit_simplest(points[used], offsets[used])
    assert not used[:15].any()
    assert fit.kind == kind
    assert rms(fit.offsets_at(points) - truth) < 0.08


def test_real_pairs_match_and_unrelated_plots_do_not(data, tmp_path):
    plots = data / "neon" / "train"
    reference = plots / "OSBS_003_2019.tif"
    first = shift_of(align(reference, plots / "OSBS_003_2018.tif", tmp_path / "o.tif"))
    pixels, transform = read_raster(plots / "OSBS_003_2018.tif")
    moved = write_raster(
        tmp_path / "t.tif", pixels, Affine.translation(3.33, -2.5) * transform, "EPSG:32617"
    )
    assert shift_of(align(reference, moved, tmp_path / "o.tif")) == pytest.approx(
        np.add(first, (-3.33, 2.5)), abs=0.15
    )
    other = write_raster(
        tmp_path / "t.tif", read_raster(plots / "OSBS_015_2018.tif")[0], transform, "EPSG:32617"
    )
    with pytest.raises(CrownwiseError, match="do not match"):
        align(reference, other, tmp_path / "o.tif")
