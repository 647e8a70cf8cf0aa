import sqlite3
from contextlib import closing

import pyogrio
import pytest
import shapely

from crownwise.engine.errors import CrownwiseError
from support.files import UTM, read_vector
from support.jobs import align, detect, statistics


def test_an_input_is_not_overwritten_even_through_a_link(survey, tmp_path):
    (tmp_path / "link.tif").symlink_to(survey["season_b"])
    with pytest.raises(CrownwiseError, match="already an input"):
        align(survey["season_a"], survey["season_b"], tmp_path / "link.tif")
    with pytest.raises(CrownwiseError, match="already an input"):
        statistics(survey["crowns"], output=survey["crowns"])


def test_two_outputs_cannot_share_a_file(survey, tmp_path):
    with pytest.raises(CrownwiseError, match="already an input or an output"):
        statistics(survey["crowns"], output=tmp_path / "o.gpkg", output_stands=tmp_path / "o.gpkg")


def test_other_layers_in_a_geopackage_are_kept(survey, tmp_path):
    path = tmp_path / "forest.gpkg"
    pyogrio.raw.write(
        path,
        shapely.to_wkb([shapely.Point(0, 0)]),
        [],
        [],
        layer="roads",
        crs=UTM,
        geometry_type="Point",
    )
    before = path.read_bytes()
    with pytest.raises(CrownwiseError, match=r"other layers \(roads\)"):
        statistics(survey["crowns"], output=path)
    assert path.read_bytes() == before


def test_a_geopackage_in_use_is_not_replaced(survey, tmp_path):
    statistics(survey["crowns"], output=tmp_path / "t.gpkg")
    with closing(sqlite3.connect(tmp_path / "t.gpkg")) as editor:
        editor.executescript("PRAGMA journal_mode=WAL; SELECT * FROM t")
        with pytest.raises(CrownwiseError, match="is open"):
            statistics(survey["crowns"], output=tmp_path / "t.gpkg")


def test_a_failed_run_leaves_the_older_outputs(survey, tmp_path):
    statistics(survey["crowns"], output=tmp_path / "t.gpkg")
    before = (tmp_path / "t.gpkg").read_bytes()
    with pytest.raises(CrownwiseError):
        statistics(
            survey["crowns"],
            chm=survey["season_a"],
            output=tmp_path / "t.gpkg",
            report=tmp_path / "r.html",
        )
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [before]


def test_a_new_output_takes_stale_side_files_with_it(survey, tmp_path):
    (tmp_path / "o.tif.ovr").write_text("overviews of an older raster")
    align(survey["season_a"], survey["season_b"], tmp_path / "o.tif")
    assert [path.name for path in tmp_path.iterdir()] == ["o.tif"]


@pytest.mark.parametrize(
    "name", ["gpkg out.gpkg", "(1).gpkg", "2024.v2.GPKG", "new/folder/c.shp", "layer_styles.gpkg"]
)
def test_any_file_name_can_be_written_twice(survey, tmp_path, name):
    for _ in range(2):
        count = statistics(survey["crowns"], output=tmp_path / name)["count"]
    assert len(read_vector(tmp_path / name)) == count


def test_an_unknown_format_is_refused_before_the_work(tmp_path):
    with pytest.raises(CrownwiseError, match=r"c\.docx.*\.gpkg"):
        detect(tmp_path / "missing.tif", tmp_path / "c.docx")
