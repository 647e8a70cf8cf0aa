import numpy as np
import pytest
import shapely

from crownwise.engine.jobs import CrownStatistics
from crownwise.worker import run
from support.files import NORTH, WEST, read_vector, write_raster, write_vector
from support.jobs import output, raster, vector


def inventory(folder, crowns, stands=None, **rasters):
    files = (folder / name for name in ("t.gpkg", "s.gpkg", "r.html"))
    outputs = dict(zip(("output", "output_stands", "report"), map(output, files)))
    sources = {name: raster(path) for name, path in rasters.items()}
    run(CrownStatistics(vector(crowns), stands=vector(stands), **outputs, **sources))
    return read_vector(folder / "t.gpkg").fields, read_vector(folder / "s.gpkg").fields


def strips(*edges):
    return shapely.box(WEST + np.array(edges[:-1]), NORTH - 10, WEST + np.array(edges[1:]), NORTH)


@pytest.mark.parametrize("as_points", [False, True])
def test_zones_of_crowns_and_stands(tmp_path, as_points):
    zones = write_raster(
        tmp_path / "z.tif", np.where(np.indices((1, 100, 200))[2] < 75, 1, 4).astype("uint8")
    )
    crowns = strips(3, 9, 12)
    crowns = write_vector(tmp_path / "c.gpkg", shapely.centroid(crowns) if as_points else crowns)
    trees, stands = inventory(
        tmp_path, crowns, write_vector(tmp_path / "p.gpkg", strips(0, 10, 20)), zones=zones
    )
    assert list(trees["zone"]) == ["1", "4"]
    assert (list(stands["z_1"]), list(stands["z_4"])) == ([75, 0], [25, 100])


def test_the_species_mix_of_each_stand(tmp_path):
    names = ["Oak", "oak ", "Oak", "<b>", "", "<b>"]
    crowns = write_vector(tmp_path / "c.gpkg", strips(0, 1, 2, 3, 4, 5, 20), species=names)
    _, stands = inventory(tmp_path, crowns, write_vector(tmp_path / "p.gpkg", strips(0, 10, 20)))
    assert (list(stands["sp_oak"]), list(stands["sp_b"])) == ([75, 0], [25, 100])
    assert "<th>&lt;b&gt;</th>" in (tmp_path / "r.html").read_text(encoding="utf-8")


def test_greenness_tells_deciduous_from_evergreen(survey, tmp_path):
    trees, _ = inventory(
        tmp_path, survey["crowns"], season_a=survey["season_a"], season_b=survey["season_b"]
    )
    assert trees["green_chg"] == pytest.approx(
        trees["green_b"] - trees["green_a"], abs=1e-4, nan_ok=True
    )
    is_deciduous = np.isin(trees["species"], ("oak", "birch"))
    assert ((trees["green_chg"] < -0.02) == is_deciduous).mean() > 0.97
