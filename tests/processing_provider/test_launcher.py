import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from qgis.core import QgsProcessingException, QgsProcessingFeedback

from crownwise.engine.jobs import DescribeModel, DetectCrowns, Output
from crownwise.processing_provider.interpreter import Interpreter
from crownwise.processing_provider.launcher import run_job
from support.jobs import raster

pytestmark = pytest.mark.usefixtures("provider")


def workers():
    found = subprocess.run(
        ["pgrep", "-P", str(os.getpid()), "-f", "crownwise.worker"], capture_output=True
    )
    return [int(pid) for pid in found.stdout.split()]


@pytest.mark.parametrize(
    ("how", "message"), [("cancel", "Cancelled"), ("kill", "stopped unexpectedly")]
)
def test_an_interrupted_run_leaves_the_older_output(survey, tmp_path, how, message):
    def interrupt():
        if how == "cancel":
            feedback.cancel()
        for pid in workers() if how == "kill" else []:
            os.kill(pid, signal.SIGKILL)

    output, feedback = tmp_path / "c.geojson", QgsProcessingFeedback()
    output.write_text("older")
    feedback.progressChanged.connect(interrupt)
    with pytest.raises(QgsProcessingException, match=message):
        run_job(
            DetectCrowns(raster(survey["season_a"]), Output(str(output)), crown_width=1), feedback
        )
    assert [path.read_text() for path in tmp_path.iterdir()] == ["older"]
    assert not workers()


def test_a_missing_interpreter_is_explained():
    with pytest.raises(QgsProcessingException, match="cannot be started"):
        run_job(DescribeModel(), QgsProcessingFeedback(), Interpreter(Path("/no/python")))


def test_an_interpreter_without_the_packages_is_explained(tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path], check=True)
    with pytest.raises(QgsProcessingException, match=r"cannot load “numpy”.*Set up the engine"):
        run_job(DescribeModel(), QgsProcessingFeedback(), Interpreter(tmp_path / "bin" / "python"))
