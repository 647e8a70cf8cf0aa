"""The count must depend little on how the imagery was cut or saved."""

from functools import partial

import numpy as np
import pytest
import shapely
from affine import Affine

from crownwise.benchmarks.detection_steadiness import lossless_and_as_jpeg
from crownwise.engine.jobs import QUALITIES
from support.files import read_raster, write_raster
from support.jobs import detect


@pytest.mark.parametrize("quality", QUALITIES)
def test_plots_cut_out_of_a_survey_keep_its_scores(data, tmp_path, quality):
    def scores(image, left, top):
        found = detect(image, tmp_path / "c.gpkg", quality=quality, confidence=0.2)
        inside = shapely.box(
            *(transform * (left + 10, top + 70)), *(transform * (left + 70, top + 10))
        )
        return found.fields["score"][shapely.contains(inside, shapely.centroid(found.geometries))]

    pixels, transform = read_raster(data / "kootenay" / "ortho.tif")
    survey, shifts = write_raster(tmp_path / "a.tif", pixels[:3], transform), []
    for left, top in ((32, 16), (96, 64), (176, 112)):
        window = pixels[:3, top : top + 80, left : left + 80]
        plot = write_raster(tmp_path / "p.tif", window, transform * Affine.translation(left, top))
        whole, alone = (np.sort(scores(image, left, top))[-6:] for image in (survey, plot))
        shifts.append(np.mean(alone - whole))
    assert abs(np.mean(shifts)) < 0.05


@pytest.mark.parametrize("quality", QUALITIES)
def test_a_jpeg_copy_nearly_keeps_the_count(data, tmp_path, quality):
    find = partial(detect, output=tmp_path / "c.gpkg", quality=quality)
    lossless, as_jpeg = lossless_and_as_jpeg(find, tmp_path)
    assert lossless > 400
    assert as_jpeg == pytest.approx(lossless, rel=0.06)
