import sys
from pathlib import Path

import pytest
from qgis.core import QgsProcessingException, QgsProcessingFeedback, QgsSettings
from qgis.PyQt.QtNetwork import QNetworkProxy

from crownwise.processing_provider import installer, interpreter
from crownwise.processing_provider.interpreter import (
    Interpreter,
    environment_python,
    find_interpreter,
    qgis_python,
)

VERSION = f"{sys.version_info.major}.{sys.version_info.minor}"


@pytest.mark.parametrize(
    ("platform", "prefix", "executable", "python"),
    [
        ("win32", "apps/Python312", "bin/qgis-bin.exe", "apps/Python312/python.exe"),
        ("win32", "elsewhere", "bin/qgis-bin.exe", "bin/python3.exe"),
        (
            "darwin",
            "Contents/Resources/python",
            "Contents/MacOS/QGIS",
            "Contents/MacOS/bin/python3",
        ),
        ("darwin", "Contents/Frameworks", "Contents/MacOS/QGIS", "Contents/MacOS/python"),
        ("linux", "usr", "usr/bin/qgis.bin", f"usr/bin/python{VERSION}"),
    ],
)
def test_qgis_python_is_found_and_is_never_qgis_itself(
    tmp_path, platform, prefix, executable, python
):
    for file in (tmp_path / executable, tmp_path / python):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch()
    assert (
        qgis_python(str(tmp_path / prefix), str(tmp_path / executable), platform).path
        == tmp_path / python
    )


def test_environments_are_laid_out_by_platform():
    assert environment_python(Path("e"), "win32") == Path("e/Scripts/python.exe")
    assert environment_python(Path("e"), "darwin") == Path("e/bin/python")


def test_only_a_foreign_python_loses_qgis_variables():
    inherited = {"PYTHONHOME": "q", "PROJ_LIB": "q", "PATH": "p", "PROJ_NETWORK": "ON"}
    assert Interpreter(Path()).variables(inherited) == {
        "PATH": "p",
        "PROJ_NETWORK": "OFF",
        "PYTHONUTF8": "1",
    }
    assert Interpreter(Path(), is_qgis_own=True).variables(inherited)["PROJ_LIB"] == "q"


def test_the_two_runtimes_are_never_installed_together():
    assert [file.stem for file in installer.requirement_files(False, False)] == ["engine", "cpu"]
    assert [file.stem for file in installer.requirement_files(True, True, "win32")] == [
        "engine",
        "gpu",
        "training",
    ]
    with pytest.raises(QgsProcessingException, match="Windows or Linux"):
        installer.requirement_files(True, False, "darwin")


def test_proxy_passwords_are_quoted():
    proxy = QNetworkProxy(
        QNetworkProxy.ProxyType.HttpProxy, "proxy.example.org", 3128, "a b", "p@ss/"
    )
    assert installer.proxy_variables(proxy) == {
        "PIP_PROXY": "http://a%20b:p%40ss%2F@proxy.example.org:3128"
    }
    assert installer.proxy_variables(QNetworkProxy()) == {}


@pytest.fixture
def working_engine(provider):
    setting = f"Processing/Configuration/{interpreter.PYTHON_SETTING}"
    python = environment_python(interpreter.data_folder() / "engine-older")
    python.parent.mkdir(parents=True, exist_ok=True)
    python.touch()
    interpreter.engine_pointer().write_text("engine-older")
    assert find_interpreter().path == Path(sys.executable)  # The setting comes first.
    QgsSettings().remove(setting)
    yield python
    QgsSettings().setValue(setting, sys.executable)
    interpreter.engine_pointer().unlink()


def test_a_failed_set_up_keeps_the_working_engine(working_engine, monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    with pytest.raises(QgsProcessingException, match="could not be installed"):
        installer.install_engine(False, False, {}, QgsProcessingFeedback())
    assert find_interpreter().path == working_engine
    assert [folder.name for folder in interpreter.data_folder().glob("engine-*")] == [
        "engine-older"
    ]
