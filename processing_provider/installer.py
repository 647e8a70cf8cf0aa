"""Builds the private Python environment that the worker runs in."""

from __future__ import annotations

import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

from qgis.core import QgsNetworkAccessManager, QgsProcessingException, QgsProcessingFeedback
from qgis.PyQt.QtCore import QLockFile
from qgis.PyQt.QtNetwork import QNetworkProxy

from ..engine.jobs import CheckEngine
from ..i18n import tr
from ..resources import ROOT
from .child import run_child
from .interpreter import Interpreter, data_folder, engine_pointer, environment_python, qgis_python
from .launcher import run_job

# Pip reports no overall progress, so each line it prints closes this share of what is left.
PROGRESS_PER_LINE = 0.012


def requirement_files(gpu: bool, training: bool, platform: str = sys.platform) -> list[Path]:
    if gpu and platform == "darwin":
        raise QgsProcessingException(tr("GPU support needs Windows or Linux. Set up without it."))
    names = ["engine", "gpu" if gpu else "cpu"] + (["training"] if training else [])
    return [ROOT / "requirements" / f"{name}.txt" for name in names]


def proxy_variables(proxy: QNetworkProxy) -> dict[str, str]:
    """As variables, not arguments, so that the password shows in no process list or log."""
    if not proxy.hostName() or proxy.type() == QNetworkProxy.ProxyType.NoProxy:
        return {}
    scheme = "socks5h" if proxy.type() == QNetworkProxy.ProxyType.Socks5Proxy else "http"
    login = (
        f"{quote(proxy.user(), safe='')}:{quote(proxy.password(), safe='')}@"
        if proxy.user()
        else ""
    )
    return {"PIP_PROXY": f"{scheme}://{login}{proxy.hostName()}:{proxy.port()}"}


def qgis_proxy() -> dict[str, str]:
    return proxy_variables(QgsNetworkAccessManager.instance().fallbackProxy())


def install_engine(
    gpu: bool, training: bool, proxy: dict[str, str], feedback: QgsProcessingFeedback
) -> Path:
    """Build a new environment and test it. Only then does it replace the one in use."""
    requirements = requirement_files(gpu, training)
    folder = data_folder() / f"engine-{secrets.token_hex(3)}"
    python = Interpreter(environment_python(folder))
    with _only_installer():
        try:
            _create_environment(folder, feedback)
            _install_packages(python, requirements, proxy, feedback)
            feedback.setProgressText(tr("Testing the engine…"))
            run_job(CheckEngine(training=training), feedback, python)
            _switch_to(folder)
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise
        for older in set(data_folder().glob("engine-*")) - {folder}:
            shutil.rmtree(older, ignore_errors=True)
    return python.path


@contextmanager
def _only_installer() -> Iterator[None]:
    data_folder().mkdir(parents=True, exist_ok=True)
    lock = QLockFile(str(data_folder() / "setup.lock"))
    lock.setStaleLockTime(0)  # stale only once its process has gone
    if not lock.tryLock(0):
        raise QgsProcessingException(
            tr("The engine is already being set up. Wait for that to finish.")
        )
    try:
        yield
    finally:
        lock.unlock()


def _create_environment(folder: Path, feedback: QgsProcessingFeedback) -> None:
    feedback.setProgressText(tr("Creating a private Python environment…"))
    base = qgis_python()
    if base:
        command = [str(base.path), "-m", "venv", str(folder)]
        if run_child(command, base.variables(), feedback.pushConsoleInfo, feedback).code == 0:
            feedback.setProgress(5)
            return
    raise QgsProcessingException(
        tr(
            "QGIS's Python cannot create an environment in {folder}. On Debian or Ubuntu, install "
            "the package python3-venv. Otherwise check the free space there, or choose another "
            "Python interpreter in the Processing settings.",
            folder=folder.parent,
        )
    )


def _install_packages(
    python: Interpreter,
    requirements: list[Path],
    proxy: dict[str, str],
    feedback: QgsProcessingFeedback,
) -> None:
    def show(line: str) -> None:
        feedback.pushConsoleInfo(line)
        feedback.setProgress(feedback.progress() + PROGRESS_PER_LINE * (90 - feedback.progress()))

    feedback.setProgressText(tr("Downloading and installing the libraries…"))
    command = [str(python.path), "-u", "-m", "pip", "install", "--only-binary=:all:", "--no-input"]
    command += ["--disable-pip-version-check", "--progress-bar=off", "--no-user"]
    command += [argument for file in requirements for argument in ("-r", str(file))]
    ending = run_child(command, {**python.variables(), **proxy}, show, feedback)
    if ending.code:
        feedback.pushConsoleInfo("\n".join(ending.errors))
        raise QgsProcessingException(
            tr(
                "The libraries could not be installed ({cause}). Check the internet connection, "
                "the proxy under Settings > Options > Network, and the free space. "
                "An engine that worked before is unchanged.",
                cause=ending.cause,
            )
        )


def _switch_to(folder: Path) -> None:
    pointer = folder / engine_pointer().name
    pointer.write_text(folder.name, encoding="utf-8")
    pointer.replace(engine_pointer())
