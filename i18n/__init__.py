"""Translation of the interface, and of the engine's messages, through Qt."""

from __future__ import annotations

from pathlib import Path

from qgis.core import QgsApplication
from qgis.PyQt.QtCore import QCoreApplication, QLocale, QTranslator

CONTEXT = "Crownwise"
FOLDER = Path(__file__).parent


def tr(template: str, **values: object) -> str:
    return str(QCoreApplication.translate(CONTEXT, template)).format(**values)


def load_translator(locale: str | None = None) -> QTranslator | None:
    translator = QTranslator()
    language = QLocale(locale or QgsApplication.locale())
    return translator if translator.load(language, "crownwise", "_", str(FOLDER)) else None
