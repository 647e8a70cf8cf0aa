"""Writes docs/algorithms.md from the provider."""

from __future__ import annotations

from typing import Any

from qgis.core import QgsApplication, QgsProcessingParameterDefinition

from ..processing_provider.provider import ALGORITHMS, CrownwiseProvider
from ..resources import ROOT

PAGE = ROOT / "docs" / "algorithms.md"
INTRODUCTION = """# Algorithm reference

`make reference` writes this page from the plugin. Each algorithm is in the Processing toolbox under
Crownwise, in the modeler, and on the command line:

    qgis_process run crownwise:ID -- NAME=value …
"""
KINDS = {
    "source": "vector layer",
    "raster": "raster layer",
    "multilayer": "raster layers",
    "band": "band numbers",
    "boolean": "true or false",
    "vectorDestination": "vector file to write",
    "rasterDestination": "GeoTIFF to write",
    "fileDestination": "file to write",
    "folderDestination": "folder to write",
}


def reference_page(provider: Any) -> str:
    names = [algorithm.ID for algorithm in ALGORITHMS]
    names += sorted({algorithm.name() for algorithm in provider.algorithms()} - set(names))
    return "\n".join([INTRODUCTION, *(_section(provider.algorithm(name)) for name in names)])


def _section(algorithm: Any) -> str:
    lines = [f"## {algorithm.displayName()} (`{algorithm.name()}`)", ""]
    lines += [algorithm.shortHelpString().replace("\n", "\n\n"), ""]
    lines += ["| Parameter | Meaning | Value | Default |", "|---|---|---|---|"]
    parameters = algorithm.parameterDefinitions()
    lines += [
        f"| `{p.name()}` | {p.description()} | {_kind(p)} | {_default(p)} |" for p in parameters
    ]
    files = {parameter.name() for parameter in parameters}
    if figures := [
        output for output in algorithm.outputDefinitions() if output.name() not in files
    ]:
        lines += ["", "| Returns | Meaning |", "|---|---|"]
        lines += [f"| `{output.name()}` | {output.description()} |" for output in figures]
    return "\n".join(lines) + "\n"


def _kind(parameter: Any) -> str:
    if parameter.type() == "enum":
        return ", ".join(f"`{option}`" for option in parameter.options())
    if parameter.type() == "number" and parameter.maximum() < 1e9:
        return f"{parameter.minimum():g} to {parameter.maximum():g}"
    return str(KINDS.get(parameter.type(), parameter.type()))


def _default(parameter: Any) -> str:
    if isinstance(parameter.defaultValue(), (bool, int, float, str)):
        return f"`{str(parameter.defaultValue()).lower()}`"
    is_optional = parameter.flags() & QgsProcessingParameterDefinition.Flag.FlagOptional
    return "optional" if is_optional else "required"


if __name__ == "__main__":
    application = QgsApplication([], False)
    application.initQgis()
    crownwise = CrownwiseProvider()
    crownwise.register()
    PAGE.write_text(reference_page(crownwise), encoding="utf-8")
    application.exitQgis()
