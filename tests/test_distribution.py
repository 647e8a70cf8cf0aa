"""Each way of installing runs the main job outside the checkout."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from xml.etree import ElementTree

from crownwise.engine.jobs import CrownStatistics, DetectCrowns, Output, to_json
from crownwise.resources import ROOT
from crownwise.scripts.package import build_zip, version
from crownwise.scripts.scratch_profile import make_profile
from support.jobs import raster, vector
from support.qgis_process import QgisProcess


def test_the_zip(survey, clean, tmp_path):
    with zipfile.ZipFile(build_zip(tmp_path)) as archive:
        names = archive.namelist()
        archive.extractall(tmp_path)
    assert {
        "crownwise/LICENSE",
        "crownwise/metadata.txt",
        "crownwise/i18n/crownwise_zh_CN.qm",
    } <= set(names)
    assert not [
        name for name in names if "__pycache__" in name or "/." in name or "/tests/" in name
    ]
    make_profile(tmp_path / "qgis", plugin=tmp_path / "crownwise")
    qgis = QgisProcess(tmp_path / "qgis", tmp_path)
    qgis.variables["PYTHONPATH"] = os.pathsep.join(
        p for p in sys.path if "profiles" not in p and "qgis" in p
    )
    qgis.run("detectcrowns", SEASON_A=survey["season_a"], OUTPUT="c.gpkg")
    assert qgis.run("crownstatistics", CROWNS="c.gpkg", REPORT="r.html")["COUNT"] == len(clean)


def test_the_wheel(survey, clean, tmp_path):
    def run_installed(job):
        variables = {**os.environ, "PYTHONPATH": str(tmp_path / "site")}
        command = [sys.executable, "-m", "crownwise.worker"]
        ended = subprocess.run(
            command, input=to_json(job), cwd=tmp_path, env=variables, capture_output=True, text=True
        )
        assert ended.returncode == 0, ended.stderr
        return json.loads(ended.stdout.splitlines()[-1])["figures"]

    shutil.copytree(
        ROOT,
        tmp_path / "source",
        ignore=shutil.ignore_patterns(".*", "build", "demo", "dist", "runs"),
    )
    pip = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "--quiet",
        "--no-deps",
        "--target",
        tmp_path / "site",
    ]
    subprocess.run([*pip, tmp_path / "source"], check=True)
    run_installed(DetectCrowns(raster(survey["season_a"]), Output("c.gpkg")))
    assert run_installed(CrownStatistics(vector("c.gpkg"), report=Output("r.html")))[
        "count"
    ] == len(clean)
    assert (tmp_path / "site" / f"crownwise-{version()}.dist-info").is_dir()
    assert len(list((tmp_path / "site/crownwise/engine").rglob("*.py"))) == len(
        list((ROOT / "engine").rglob("*.py"))
    )


def test_the_resource_list_is_complete():
    listed = {ROOT / file.text for file in ElementTree.parse(ROOT / "resources.qrc").iter("file")}
    assert listed == {*ROOT.glob("ui/icons/*"), *ROOT.glob("ui/styles/*")}
