import json

import cv2
import numpy as np
import pytest
import shapely

from crownwise.engine.errors import CrownwiseError
from crownwise.engine.feedback import SILENT
from crownwise.engine.jobs import TrainingData
from crownwise.engine.vectors.read import move_to_crs
from crownwise.models.data.cutting import whole_scene
from crownwise.models.data.labels import read_sources
from crownwise.models.data.splitting import count_crowns, split_scenes
from support.files import NORTH, WEST, read_vector, write_vector
from support.jobs import raster, recording, vector

BOXES = [(40, 20, 60, 40, "Oak"), (180, 40, 220, 60, "pine")]
VOC = (
    "<object><name>{4}</name><bndbox>"
    "<xmin>{0}</xmin><ymin>{1}</ymin><xmax>{2}</xmax><ymax>{3}</ymax></bndbox></object>"
)
LABELME = {
    "shapes": [{"label": b[4], "shape_type": "rectangle", "points": [b[2:4], b[:2]]} for b in BOXES]
}
COCO = {
    "images": [{"id": 7, "file_name": "images\\p.png"}],
    "categories": [{"id": index, "name": box[4]} for index, box in enumerate(BOXES)],
    "annotations": [
        {"image_id": 7, "category_id": 0, "bbox": [40, 20, 20, 20]},
        {"image_id": 7, "category_id": 1, "segmentation": [[180, 40, 220, 40, 220, 60, 180, 60]]},
    ],
}
DATASETS = {
    "yolo": {
        "labels/p.txt": "\ufeff0 0.25 0.3 0.1 0.2\r\n\r\n1\t0.9 0.4 1.1 0.4 1.1 0.6 0.9 0.6\r\n",
        "data.yaml": "names: [Oak, pine]",
    },
    "voc": {
        "Annotations/p.xml": f"<annotation>{''.join(VOC.format(*box) for box in BOXES)}</annotation>"
    },
    "labelme": {"images/p.json": json.dumps(LABELME)},
    "coco": {"instances.json": json.dumps(COCO)},
}


def dataset(folder, files):
    for name, text in {"images/p.png": "", **files}.items():
        (folder / name).parent.mkdir(exist_ok=True, parents=True)
        (folder / name).write_text(text, encoding="utf-8")
    cv2.imwrite(str(folder / "images/p.png"), np.full((100, 200, 3), 150, "uint8"))
    return read_sources(TrainingData(dataset=str(folder), pixel_size=0.05), False, SILENT)


def layers(survey, crowns, feedback=SILENT, **options):
    return read_sources(
        TrainingData(raster(survey["season_a"]), crowns=vector(crowns), **options), False, feedback
    )


@pytest.mark.parametrize("form", DATASETS)
def test_every_label_format_lands_on_the_same_pixels(tmp_path, form):
    (source,), classes = dataset(tmp_path, DATASETS[form])
    scene = whole_scene(source, 0.1)
    assert scene.boxes == pytest.approx(np.array([[20, 10, 30, 20], [90, 20, 100, 30]]))
    assert (classes, scene.classes.tolist()) == (["Oak", "pine"], [0, 1])


@pytest.mark.parametrize(
    ("name", "text"),
    [("p.txt", "0 0,25 0,3 0,1 0,2"), ("p.txt", "0 50 30 20 20"), ("p.xml", "<a>")],
)
def test_broken_labels_are_named(tmp_path, name, text):
    with pytest.raises(CrownwiseError, match=f"{name} cannot be read as labels"):
        dataset(tmp_path, {name: text})


def test_labels_are_reprojected_clipped_and_their_classes_tidied(survey, clean, tmp_path):
    x = WEST + np.array([10, 20, 30, -2, 900])
    shapes = move_to_crs(
        shapely.box(x, NORTH - 14, x + 5, NORTH - 10), clean.crs, clean.crs.geodetic_crs
    )
    path = write_vector(
        tmp_path / "l.gpkg",
        shapes,
        "EPSG:4326",
        kind=["Red oak", " red  OAK", "Red oak", "Pine", "Fir"],
    )
    feedback, messages = recording()
    (source,), classes = layers(survey, path, feedback, class_field="KIND")
    boxes = whole_scene(source, 0.1).boxes
    assert classes == ["Pine", "Red oak"]
    assert boxes[:, 2] - boxes[:, 0] == pytest.approx([50, 50, 50, 30], abs=0.01)
    assert "1 crown(s)" in messages[0]


def test_points_need_a_radius_as_people_type_it(survey, tmp_path):
    points = shapely.points([WEST + 20, WEST + 30, WEST + 40], NORTH - 20)
    path = write_vector(
        tmp_path / "p.gpkg", points, r=["2,5", " 1.5 m", "NA"], bad=["1", "wide", "2"]
    )
    (source,), _ = layers(survey, path, radius_field="r", radius=2)
    assert shapely.length(source.crowns.geometries) == pytest.approx([20, 12, 16], rel=1e-3)
    with pytest.raises(CrownwiseError, match="Give their crown radius"):
        layers(survey, path)
    with pytest.raises(CrownwiseError, match="holds “wide”"):
        layers(survey, path, radius_field="bad")


def test_unlabelled_forest_is_never_shown(survey, tmp_path):
    truth = read_vector(survey["crowns"]).geometries
    sources, _ = layers(
        survey, write_vector(tmp_path / "west.gpkg", truth[shapely.bounds(truth)[:, 2] < WEST + 50])
    )
    assert sources[0].ground.bounds[2] < WEST + 54
    shown = sum(
        scene.seasons[0].any(axis=2).sum()
        for scene in split_scenes(sources, 0.1, False, 0, SILENT)["train"]
    )
    assert shown < 540 * 900


@pytest.mark.parametrize("seed", range(3))
def test_blocks_split_7_2_1_and_each_crown_counts_once(survey, seed):
    sources, _ = layers(survey, survey["crowns"])
    counts = np.array(
        [
            count_crowns(scenes)
            for scenes in split_scenes(sources, 0.1, False, seed, SILENT).values()
        ]
    )
    assert counts / len(sources[0].crowns) == pytest.approx([0.7, 0.2, 0.1], abs=0.06)
    assert counts.sum() == pytest.approx(len(sources[0].crowns), rel=0.04)


def test_too_few_crowns_are_refused(survey, tmp_path):
    sources, _ = layers(
        survey, write_vector(tmp_path / "few.gpkg", read_vector(survey["crowns"]).geometries[:5])
    )
    with pytest.raises(CrownwiseError, match=r"holds 5 crown.*at least 20"):
        split_scenes(sources, 0.1, False, 0, SILENT)
