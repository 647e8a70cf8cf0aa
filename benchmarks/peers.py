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


def deepforest(image: str) -> None:
    """Its own network and tiling, with untrained weights. Those find nothing, which favours it."""
    import torchvision
    from deepforest import main

    build = torchvision.models.detection.retinanet_resnet50_fpn
    torchvision.models.detection.retinanet_resnet50_fpn = lambda **_: build(weights_backbone=None)
    detector = main.deepforest(
        config_args={"model": {"name": None}, "num_classes": 1, "label_dict": {"Tree": 0}}
    )
    detector.predict_tile(image, patch_size=400)


def scikit_learn(image: str, samples: str, output: str) -> None:
    """A plain script with the paper's settings. Prints the seconds that classifying took."""
    import time

    import geopandas
    import rasterio.features
    from sklearn.ensemble import RandomForestClassifier

    shapes = geopandas.read_file(samples)
    with rasterio.open(image) as source:
        pixels, profile = source.read(), {**source.profile, "count": 1}
        pairs = zip(shapes.geometry, shapes["code"])
        labels = rasterio.features.rasterize(pairs, source.shape, transform=source.transform)
    forest = RandomForestClassifier(32, n_jobs=-1).fit(pixels[:, labels > 0].T, labels[labels > 0])
    started = time.perf_counter()
    codes = forest.predict(pixels.reshape(len(pixels), -1).T).reshape(labels.shape)
    with rasterio.open(output, "w", **profile) as result:
        result.write(codes.astype("uint8"), 1)
    print(time.perf_counter() - started)


def decode(*images: str) -> None:
    """Reads every pixel once, on all cores, and does nothing with it."""
    import rasterio

    for image in images:
        with (
            rasterio.Env(GDAL_CACHEMAX=200),
            rasterio.open(image, num_threads="all_cpus") as source,
        ):
            for top in range(0, source.height, 512):
                source.read(window=((top, min(top + 512, source.height)), (0, source.width)))


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
