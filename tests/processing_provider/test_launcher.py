import subprocess
import sys
from pathlib import Path

import pytest
from qgis.core import QgsProcessingException, QgsProcessingFeedback

from crownwise.engine.jobs import DescribeModel
from crownwise.processing_provider.interpreter import Interpreter
from crownwise.processing_provider.launcher import run_job

pytestmark = pytest.mark.usefixtures("provider")


def test_a_missing_interpreter_is_explained():
    with pytest.raises(QgsProcessingException, match="cannot be started"):
        run_job(DescribeModel(), QgsProcessingFeedback(), Interpreter(Path("/no/python")))


def test_an_interpreter_without_the_packages_is_explained(tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path], check=True)
    with pytest.raises(QgsProcessingException, match=r"cannot load “numpy”.*Set up the engine"):
        run_job(DescribeModel(), QgsProcessingFeedback(), Interpreter(tmp_path / "bin" / "python"))
