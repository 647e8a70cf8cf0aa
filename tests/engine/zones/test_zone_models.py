import csv
import zipfile

import numpy as np
import pyogrio
import pytest
import rasterio
import shapely
from affine import Affine
from pyproj import CRS
from qgis.core import QgsRasterLayer

from crownwise.engine.errors import CrownwiseError
from crownwise.engine.jobs import SHIPPED_MODEL
from crownwise.engine.map_jobs import ZONE_FEATURES, AblateZones, StackLayers, ZoneTraining
from crownwise.engine.maps import mapping
from crownwise.engine.maps.samples import spatial_folds
from crownwise.engine.runtime import Session
from crownwise.engine.zones.forest import forest_as_onnx, grow_forest
from crownwise.engine.zones.schemes import zone_legend
from crownwise.worker import run
from support.files import read_raster, read_vector, warped, write_raster, write_vector
from support.jobs import classify, detect, labelled_layers, output, raster, recording, train_zones


def rows_of(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))


def legend_in_qgis(path):
    layer = QgsRasterLayer(str(path))
    return [(item.value, item.label) for item in layer.renderer().classes()]


@pytest.fixture
def samples(survey):
    return read_vector(survey["zones"])


@pytest.mark.parametrize("recipe", ZONE_FEATURES)
def test_the_onnx_forest_is_the_trained_forest(recipe, tmp_path):
    rng = np.random.default_rng(0)
    values = rng.random((3000, 5), np.float32)
    forest = grow_forest(values, (values[:, 0] * 2 + rng.random(3000)).astype(int), recipe, 0)
    session = Session(tmp_path, "cpu", content=forest_as_onnx(forest, {}))
    assert session.run(values)[0] == pytest.approx(forest.predict_proba(values), abs=1e-5)


def test_the_neighbourhood_beats_single_pixels(zoned, survey, tmp_path):
    paper = train_zones(zoned.layers, survey["zones"], tmp_path / "m.onnx", features="per-pixel")
    assert zoned.figures["overall_accuracy"] > max(paper["overall_accuracy"] + 0.04, 0.93)


def test_the_map_opens_with_names_and_its_areas_add_up(zoned):
    assert legend_in_qgis(zoned.zones)[:2] == [(1, "Tree top"), (2, "Dead tree trunk")]
    areas = [float(row["area_m2"]) for row in rows_of(zoned.areas)]
    assert areas == pytest.approx(np.bincount(zoned.codes.ravel())[1:] * 0.04, rel=2e-3)
    assert sum(areas) == pytest.approx(120 * 90, rel=2e-3)


def test_blocks_leave_no_seams(zoned, tmp_path, monkeypatch):
    monkeypatch.setattr(mapping, "BLOCK_PX", 100)
    assert (classify(zoned.layers, zoned.model, tmp_path / "z.tif") != zoned.codes).mean() < 2e-5


def test_a_stack_or_another_order_gives_the_same_map(zoned, tmp_path):
    run(StackLayers(list(map(raster, zoned.layers)), output(tmp_path / "all.tif"), ["NDVI"]))
    for layers in ([tmp_path / "all.tif"], zoned.layers[::-1]):
        assert (classify(layers, zoned.model, tmp_path / "z.tif") == zoned.codes).mean() > 0.999


@pytest.mark.parametrize("form", ["16 bits", "cropped", "degrees"])
def test_colour_alone_maps_alike_however_it_is_saved(survey, scene, tmp_path, form):
    train_zones([survey["season_a"]], survey["zones"], tmp_path / "m.onnx", folds=2)
    plain = classify(
        [survey["season_a"]], tmp_path / "m.onnx", tmp_path / "z.tif", areas=tmp_path / "a.csv"
    )
    saved = {
        "16 bits": (scene[0] * np.uint16(257), scene[1]),
        "cropped": (scene[0][:, :400, :400], scene[1]),
        "degrees": (*warped(*scene, "EPSG:4326"), "EPSG:4326"),
    }[form]
    image = write_raster(tmp_path / "i.tif", *saved)
    codes = classify([image], tmp_path / "m.onnx", tmp_path / "z.tif", areas=tmp_path / "b.csv")
    if form == "degrees":
        before, after = (
            [float(r["area_m2"]) for r in rows_of(tmp_path / n)] for n in ("a.csv", "b.csv")
        )
        assert after == pytest.approx(before, abs=200)
    else:
        assert (codes[:160, :160] == plain[:160, :160]).mean() > 0.985


def test_no_data_is_not_classified(zoned, survey, tmp_path):
    heat, transform = read_raster(survey["thermal"])
    heat[:, :, :100] = np.nan
    layers = [
        zoned.layers[0],
        write_raster(tmp_path / "thermal.tif", heat, transform),
        zoned.layers[2],
    ]
    codes = classify(layers, zoned.model, tmp_path / "z.tif")
    assert (codes[:, :149] == 255).all()
    assert (codes[:, 152:] == zoned.codes[:, 152:]).mean() > 0.995


def test_layers_that_do_not_fit_are_refused_by_name(zoned, survey, tmp_path):
    with pytest.raises(CrownwiseError, match=r"m.onnx needs the band\(s\) thermal, but"):
        classify(zoned.layers[::2], zoned.model, tmp_path / "z.tif")
    with pytest.raises(CrownwiseError, match="is a model for “detectcrowns”"):
        classify(zoned.layers, SHIPPED_MODEL, tmp_path / "z.tif")
    with pytest.raises(CrownwiseError, match="is a model for “classifyzones”"):
        detect(survey["season_a"], tmp_path / "c.gpkg", model=str(zoned.model))


def test_a_kmz_of_untidy_names_trains_the_same_zones(zoned, samples, tmp_path):
    styles = (str.upper, lambda name: f" {name}  ", str, str)
    names = np.array(
        [styles[at % 4](name) for at, name in enumerate(samples.fields["zone"])], object
    )
    wkb = shapely.to_wkb(samples.to_crs(CRS(4326)).geometries)
    options = {"driver": "KML", "crs": "EPSG:4326", "geometry_type": "Polygon"}
    pyogrio.raw.write(tmp_path / "doc.kml", wkb, [names], ["Name"], **options)
    with zipfile.ZipFile(tmp_path / "z.kmz", "w") as archive:
        archive.write(tmp_path / "doc.kml", "doc.kml")
    train_zones(zoned.layers, tmp_path / "z.kmz", tmp_path / "m.onnx", "name", folds=2)
    assert (
        classify(zoned.layers, tmp_path / "m.onnx", tmp_path / "z.tif") == zoned.codes
    ).mean() > 0.95


def test_points_with_numbers_work(zoned, samples, tmp_path):
    codes = samples.fields["code"].astype(float)
    points = write_vector(tmp_path / "p.shp", shapely.centroid(samples.geometries), code=codes)
    train_zones(zoned.layers, points, tmp_path / "m.onnx", "code", folds=2)
    assert (
        classify(zoned.layers, tmp_path / "m.onnx", tmp_path / "z.tif") == zoned.codes
    ).mean() > 0.85


@pytest.mark.parametrize(
    ("names", "scheme", "codes", "top", "dead"),
    [
        (
            ["Exposed surfaces", "tree_tops", "Understorey area", "water"],
            "auto",
            [6, 1, 5, 8],
            1,
            None,
        ),
        (["artificial surface", "shallow canopy", "treetop"], "auto", [6, 2, 1], 1, None),
        (["1", "2", "3"], "auto", [1, 2, 3], 1, None),
        (["1", "2", "3"], "custom", [1, 2, 3], None, None),
        (["1", "2", "9"], "forest", [1, 2, 9], 1, 2),
        (list("123456"), "urban-fringe", [1, 2, 3, 4, 5, 6], 1, None),
        (["apex", "dead top", "grass"], "auto", [1, 2, 3], 1, 2),
        (["rooftop", "topsoil"], "auto", [1, 2], None, None),
    ],
)
def test_schemes(names, scheme, codes, top, dead):
    legend = zone_legend(names, scheme, None, None)
    assert (legend.codes, legend.top, legend.dead) == (codes, top, dead)


def test_unusable_samples_get_their_own_messages(zoned, samples, tmp_path):
    def attempt(shapes, names, feedback=None):
        path = write_vector(tmp_path / "s.gpkg", shapes, zone=list(names))
        train_zones(
            zoned.layers, path, tmp_path / "m.onnx", feedback=feedback or recording()[0], folds=2
        )

    shapes, names = samples.geometries, samples.fields["zone"]
    far = shapely.transform(shapes, lambda points: points + 1000)
    with pytest.raises(CrownwiseError, match=r"two or more classes.*oak \(240\)"):
        attempt(shapes, ["oak"] * len(shapes))
    with pytest.raises(CrownwiseError, match=r"fewer than 3 samples.*pond \(2\)"):
        attempt(shapes, ["pond", "pond", *names[2:]])
    with pytest.raises(CrownwiseError, match=r"No sample of s\.gpkg lies on"):
        attempt(far, names)
    feedback, messages = recording()
    attempt([*far[:4], *shapes[4:]], names, feedback)
    assert messages[0].startswith("4 sample(s) of s.gpkg lie outside")


def test_class_names_stay_text(zoned, samples, tmp_path):
    names = [
        {1: "<script>", 2: "=1+1", 3: r"$\x$"}.get(code, "a&b") for code in samples.fields["code"]
    ]
    path = write_vector(tmp_path / "s.gpkg", samples.geometries, zone=names)
    train_zones(zoned.layers, path, tmp_path / "m.onnx", report=tmp_path / "r.html", folds=2)
    classify(zoned.layers, tmp_path / "m.onnx", tmp_path / "z.tif", areas=tmp_path / "a.csv")
    assert "<script>" not in (tmp_path / "r.html").read_text(encoding="utf-8")
    assert "'=1+1" in [row["zone"] for row in rows_of(tmp_path / "a.csv")]
    assert {label for _, label in legend_in_qgis(tmp_path / "z.tif")} == set(names)


def test_labels_that_only_mark_a_place_do_not_pass_cross_validation(tmp_path):
    rng = np.random.default_rng(0)
    shades = rng.random((1, 10, 10), np.float32).repeat(60, 1).repeat(60, 2)
    image = write_raster(tmp_path / "i.tif", shades, Affine(0.2, 0, 5e5, 0, 0.2, 54e5))
    squares = np.indices((10, 10)).reshape(2, -1).T * 12 + (5e5 + 6, 54e5 + 6)
    discs = shapely.buffer(shapely.points(squares), 2)
    path = write_vector(tmp_path / "s.gpkg", discs, zone=rng.integers(1, 3, 100))
    assert train_zones([image], path, tmp_path / "m.onnx")["overall_accuracy"] < 0.7


def test_folds_keep_neighbours_together_and_share_out_the_classes():
    rng = np.random.default_rng(0)
    places = np.repeat(rng.uniform(0, 1000, (30, 2)), 5, axis=0) + rng.normal(0, 0.3, (150, 2))
    classes = np.repeat(np.arange(30) % 3, 5)
    folds = spatial_folds(shapely.points(places), classes, None, 5, 0).reshape(30, 5)
    assert (folds == folds[:, :1]).all()
    assert len(set(zip(folds.ravel(), classes))) == 15


def test_ablation_leaves_out_each_kind_of_layer(zoned, survey, tmp_path):
    training = ZoneTraining(labelled_layers(zoned.layers, survey["zones"], "zone"))
    run(AblateZones(training, output(tmp_path / "a.csv"), output(tmp_path / "r.html")))
    rows = {row["left_out"]: float(row["macro_f1"]) for row in rows_of(tmp_path / "a.csv")}
    assert list(rows) == ["nothing", "multispectral", "thermal", "chm"]
    assert rows["nothing"] == pytest.approx(zoned.figures["macro_f1"], abs=1e-4)
    assert rows["chm"] < rows["nothing"]


def test_the_score_is_the_tops_probability(zoned):
    with rasterio.open(zoned.score) as dataset:
        score = dataset.read(1)
    assert (zoned.codes[score > 0.51] == 1).all()
    assert score[zoned.codes == 1].min() >= 1 / 6


def test_a_table_without_positions_is_explained(zoned, tmp_path):
    (tmp_path / "field.csv").write_text("x,y,zone\n500010,5399990,1\n")
    with pytest.raises(CrownwiseError, match="Add Delimited Text Layer"):
        train_zones(zoned.layers, tmp_path / "field.csv", tmp_path / "m.onnx")
