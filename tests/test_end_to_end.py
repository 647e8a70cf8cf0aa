"""The documented commands, through the real qgis_process."""

import signal
import subprocess
import time

import pytest
from qgis.core import QgsVectorLayer

from support.files import read_vector
from support.jobs import agreement


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_from_the_sample_to_the_report(qgis_process, tmp_path):
    sample = qgis_process.run("samplesurvey", OUTPUT="my survey", SEED=3)
    found = qgis_process.run(
        "detectcrowns",
        SEASON_A=sample["SEASON_A"],
        SEASON_B=sample["SEASON_B"],
        OUTPUT="crowns.gpkg",
    )
    inventory = qgis_process.run(
        "crownstatistics", CROWNS="crowns.gpkg", OUTPUT="trees.gpkg", REPORT="inventory.html"
    )
    trees = read_vector(tmp_path / "trees.gpkg")
    assert found["COUNT"] == inventory["COUNT"] == len(trees)
    assert inventory["STEMS_PER_HA"] == pytest.approx(len(trees) / 1.08, rel=2e-3)
    assert agreement(trees, read_vector(tmp_path / sample["CROWNS"])) > 0.85
    assert f"<b>{len(trees)}</b>trees" in (tmp_path / "inventory.html").read_text(encoding="utf-8")
    assert QgsVectorLayer(str(tmp_path / "crowns.gpkg")).renderer().symbol().symbolLayerCount() == 2


def test_the_main_job_on_real_imagery(qgis_process, data, tmp_path):
    plot = data / "neon" / "train" / "OSBS_033"  # a validation plot
    qgis_process.run(
        "detectcrowns", SEASON_A=f"{plot}_2019.tif", SEASON_B=f"{plot}_2018.tif", OUTPUT="c.gpkg"
    )
    assert agreement(read_vector(tmp_path / "c.gpkg"), read_vector(f"{plot}_2019.geojson")) > 0.45


def test_aligning(qgis_process, survey, tmp_path):
    results = qgis_process.run(
        "alignseasons",
        REFERENCE=survey["season_a"],
        TARGET=survey["season_b"],
        OUTPUT="b.tif",
        TIE_POINTS="ties.shp",
    )
    assert (results["SHIFT_X"], results["SHIFT_Y"], results["RMSE"]) == pytest.approx(
        (-0.8, 0.5, 0), abs=0.05
    )
    assert (
        QgsVectorLayer(str(tmp_path / "ties.shp")).renderer().symbol().symbolLayer(0).layerType()
        == "VectorField"
    )


def test_the_shipped_chain(qgis_process, survey, tmp_path):
    inputs = {name.upper(): survey[name] for name in ("season_a", "season_b", "stands", "chm")}
    outputs = {
        "inventory:Trees": "trees.gpkg",
        "inventory:Stands": "stands.gpkg",
        "inventory:Report": "r.html",
    }
    qgis_process.run("inventorychain", **inputs, **outputs)
    trees = read_vector(tmp_path / "trees.gpkg")
    assert agreement(trees, read_vector(survey["crowns"])) > 0.85
    assert read_vector(tmp_path / "stands.gpkg").fields["count"].sum() == len(trees)
    assert "Broadleaves" in (tmp_path / "r.html").read_text(encoding="utf-8")


def test_bad_input_gets_one_error_and_no_output(qgis_process, survey, tmp_path):
    ended = qgis_process.attempt("detectcrowns", SEASON_A=survey["chm"], OUTPUT="c.gpkg")
    assert ended.returncode != 0
    assert "sample_chm.tif has 1 band" in ended.stderr
    assert "Traceback" not in ended.stdout + ended.stderr
    assert not list(tmp_path.iterdir())


def test_killing_qgis_leaves_nothing_behind(qgis_process, survey, tmp_path):
    command = qgis_process.command(
        "detectcrowns", SEASON_A=survey["season_a"], CROWN_WIDTH=0.6, OUTPUT="c.gpkg"
    )
    with subprocess.Popen(command, cwd=tmp_path, env=qgis_process.variables) as qgis:
        wait_until(lambda: list(tmp_path.iterdir()))
        qgis.send_signal(signal.SIGKILL)
    wait_until(lambda: not list(tmp_path.iterdir()))


def test_zones_from_heights_to_counts(qgis_process, survey):
    run = qgis_process.run
    run("canopyheight", DSM=survey["dsm"], DTM=survey["dtm"], OUTPUT="h.tif")
    layers = [survey["multispectral"], survey["thermal"], "h.tif"]
    stacked = run("stacklayers", LAYERS=layers, INDICES=["NDVI", "CI"], OUTPUT="s.tif")
    assert stacked["BANDS"].endswith("thermal, chm, ndvi, ci")
    samples = {"LAYERS": layers, "SAMPLES": survey["zones"], "CLASS_FIELD": "zone"}
    assert run("trainzones", **samples, MODEL="m.onnx")["OVERALL_ACCURACY"] > 0.9
    assert run("ablatezones", **samples, FOLDS=2, OUTPUT="a.csv")["MOST_USEFUL"]
    run("classifyzones", LAYERS="s.tif", MODEL="m.onnx", OUTPUT="z.tif", SCORE="p.tif")
    assert (
        run("evaluatemap", MAP="z.tif", REFERENCE=survey["zones"], CLASS_FIELD="code")["KAPPA"]
        > 0.9
    )
    tuned = run("tunetreetops", ZONES="z.tif", SCORE="p.tif", REFERENCE=survey["crowns"])
    settings = {name: value for name, value in tuned.items() if name not in ("F1", "TCRE")}
    run("extracttreetops", ZONES="z.tif", SCORE="p.tif", **settings, OUTPUT="t.shp")
    counts = run(
        "evaluatecounts", PREDICTED=["t.shp", survey["crowns"]], REFERENCE=survey["crowns"]
    )
    assert abs(counts["TCRE"]) < 3


def test_a_missing_layer_is_not_skipped(qgis_process, survey):
    ended = qgis_process.attempt("stacklayers", LAYERS=[survey["chm"], "gone.tif"], OUTPUT="s.tif")
    assert ended.returncode != 0
    assert "LAYERS" in ended.stderr


def test_the_zones_chain(qgis_process, survey, tmp_path):
    outputs = {
        "classifyzones:Zones": "z.tif",
        "extracttreetops:Tops": "t.gpkg",
        "trainzones:Model": "m.onnx",
    }
    outputs |= {"inventory:Stands": "s.gpkg", "inventory:Report": "r.html"}
    layers = [survey["multispectral"], survey["chm"]]
    qgis_process.run(
        "zoneschain", LAYERS=layers, SAMPLES=survey["zones"], CLASS_FIELD="zone", **outputs
    )
    stand = read_vector(tmp_path / "s.gpkg").fields
    assert stand["count"][0] == pytest.approx(312, rel=0.15)
    assert 0 < stand["z_tree_top"][0] < stand["z_exposed_surface"][0]


def test_the_species_chain_from_a_typed_csv(qgis_process, survey, tmp_path):
    pytest.importorskip("torch")
    trees = read_vector(survey["crowns"])
    rows = (
        f"{tree.centroid.x:.2f}; {tree.centroid.y:.2f};{name.title() if at % 3 else name} ".replace(
            ".", ","
        )
        for at, (tree, name) in enumerate(zip(trees.geometries, trees.fields["species"]))
    )
    (tmp_path / "field.csv").write_text("\r\n".join(["X;Y;Art", *rows, ";;"]), encoding="utf-8-sig")
    options = "delimiter=;&decimalPoint=,&xField=X&yField=Y&crs=EPSG:32633"
    samples = f"delimitedtext://{(tmp_path / 'field.csv').as_uri()}?{options}"
    outputs = {"mapspecies:Crowns": "c.gpkg", "trainspecies:Model": "m.onnx"}
    outputs |= {"inventory:Stands": "s.gpkg", "inventory:Report": "r.html"}
    inputs = {"SEASON_A": survey["season_a"], "LAYERS": [survey["season_a"], survey["season_b"]]}
    qgis_process.run(
        "specieschain",
        **inputs,
        SAMPLES=samples,
        CLASS_FIELD="Art",
        STANDS=survey["stands"],
        MINUTES=10,  # so that it ends by its steps, on any machine
        **outputs,
    )
    stands = read_vector(tmp_path / "s.gpkg").fields
    assert stands["sp_oak"][2] > 15 > stands["sp_oak"][0]
