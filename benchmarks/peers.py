"""Runs a peer in its own environment: `peers.py NAME FILE …`."""

from __future__ import annotations

import contextlib
import sys


def arosics_local(reference: str, target: str, output: str) -> None:
    """With as many tie points as Crownwise's denser pass, on both cores."""
    from arosics import COREG_LOCAL

    options = ["TILED=YES", "COMPRESS=DEFLATE", "ZLEVEL=1", "PREDICTOR=2"]
    COREG_LOCAL(
        reference,
        target,
        grid_res=333,
        max_shift=100,
        path_out=output,
        fmt_out="GTIFF",
        out_crea_options=options,
        q=True,
    ).correct_shifts()


def arosics_pairs(*files: str) -> None:
    """Counts the pairs in which its global mode finds a match, searching 20 m."""
    from arosics import COREG

    matches = 0
    for reference, target in zip(files[::2], files[1::2]):
        with contextlib.suppress(Exception):  # its way of saying "no match"
            registration = COREG(reference, target, max_shift=200, q=True)
            registration.calculate_spatial_shifts()
            matches += bool(registration.success)
    print(matches)


def geodeep(image: str, model: str) -> None:
    from geodeep import detect

    detect(image, model)


if __name__ == "__main__":
    {"arosics-local": arosics_local, "arosics-pairs": arosics_pairs, "geodeep": geodeep}[
        sys.argv[1]
    ](*sys.argv[2:])
