import numpy as np
import pytest
import shapely
import torch
from qgis.core import QgsVectorLayer

from crownwise.engine.errors import CrownwiseError
from crownwise.engine.map_jobs import SPECIES_RECIPES, EvaluateMap, MapSpecies, TrainSpecies
from crownwise.engine.maps import mapping
from crownwise.models.species.networks import NETWORKS, PATCH_PX
from crownwise.worker import run
from support.files import read_raster, read_vector, write_vector
from support.jobs import labelled_layers, output, raster, recording, vector


def mapped(survey, model, path=None, crowns=None, labelled=None, **options):
    layers = [raster(survey["season_b"])]
    return run(
        MapSpecies(
            layers,
            str(model),
            output(path),
            crowns=vector(crowns),
            output_crowns=output(labelled),
            **options,
        )
    )


@pytest.mark.parametrize("recipe", SPECIES_RECIPES)
def test_a_dense_map_is_each_pixels_own_patch(recipe):
    torch.manual_seed(0)
    network, image = NETWORKS[recipe](4, 3).eval(), torch.rand(1, 4, 31, 34)
    patches = image[0].unfold(1, PATCH_PX, 1).unfold(2, PATCH_PX, 1).permute(1, 2, 0, 3, 4)
    one_by_one = network(patches.flatten(0, 1)).reshape(5, 8, 3).permute(2, 0, 1)
    torch.testing.assert_close(network(image)[0], one_by_one, atol=1e-5, rtol=1e-4)


def test_crowns_get_species_and_keep_their_fields(survey, species_model, tmp_path):
    mapped(survey, species_model, crowns=survey["crowns"], labelled=tmp_path / "c.gpkg")
    before, after = read_vector(survey["crowns"]).fields, read_vector(tmp_path / "c.gpkg").fields
    assert (after["species"] == before["species"]).mean() > 0.8
    assert list(after["species_in"]) == list(before["species"])
    assert list(after["height_m"]) == list(before["height_m"])
    assert np.nanmin(after["species_p"]) >= 0.2
    layer = QgsVectorLayer(str(tmp_path / "c.gpkg"))
    assert "oak" in [item.value() for item in layer.renderer().categories()]
    assert "Confusion matrix" in species_model.with_suffix(".html").read_text(encoding="utf-8")


def test_the_map_has_no_seams_and_can_be_scored(survey, species_model, tmp_path, monkeypatch):
    mapped(survey, species_model, tmp_path / "a.tif", confidence=output(tmp_path / "p.tif"))
    monkeypatch.setattr(mapping, "BLOCK_PX", 90)
    mapped(survey, species_model, tmp_path / "b.tif")
    assert (read_raster(tmp_path / "a.tif")[0] != read_raster(tmp_path / "b.tif")[0]).mean() < 1e-4
    assert np.nanmin(read_raster(tmp_path / "p.tif")[0]) >= 0.2
    scores = run(EvaluateMap(raster(tmp_path / "a.tif"), vector(survey["crowns"]), "species"))
    assert scores["overall_accuracy"] > 0.7


def test_a_crown_off_the_image_has_no_species(survey, species_model, tmp_path):
    on = read_vector(survey["crowns"]).geometries[0]
    crowns = write_vector(tmp_path / "c.gpkg", [on, shapely.transform(on, lambda p: p + 999)])
    assert (
        mapped(survey, species_model, crowns=crowns, labelled=tmp_path / "o.gpkg")["labelled"] == 1
    )
    assert read_vector(tmp_path / "o.gpkg").fields["species"][1] is None


@pytest.mark.parametrize(
    "recipe", ["cnn-1", *(pytest.param(r, marks=pytest.mark.slow) for r in ("cnn-2", "cnn-3"))]
)
def test_the_papers_networks_learn_from_points_and_name_rare_classes(survey, tmp_path, recipe):
    crowns, (feedback, messages) = read_vector(survey["crowns"]), recording()
    names = ["yew", "yew", *crowns.fields["species"][2:]]
    points = write_vector(tmp_path / "p.gpkg", shapely.centroid(crowns.geometries), kind=names)
    data = labelled_layers([survey["multispectral"], survey["chm"]], points, "kind")
    job = TrainSpecies(
        data,
        output(tmp_path / "m.onnx"),
        recipe,
        10,
        report=output(tmp_path / "r.html"),
    )
    assert run(job, feedback)["overall_accuracy"] > 0.6
    assert "The bands are blue, green, red, red edge, nir, chm, gndvi, ndre, ci." in messages
    assert any(text.endswith("were left out: yew (2).") for text in messages)
    assert "yew (2)" in (tmp_path / "r.html").read_text(encoding="utf-8")


def test_one_class_is_refused(survey, tmp_path):
    data = labelled_layers([survey["season_a"]], survey["stands"], "stand")
    with pytest.raises(CrownwiseError, match=r"two or more classes.*Conifers \(1\)"):
        run(TrainSpecies(data, output(tmp_path / "m.onnx")))
