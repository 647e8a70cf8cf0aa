"""The CRS, filter, selection and edits in QGIS are what an algorithm uses."""

import cv2
import numpy as np
import processing
import pytest
import shapely
from affine import Affine
from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsFeature,
    QgsGeometry,
    QgsProcessingContext,
    QgsProcessingException,
    QgsProcessingFeatureSourceDefinition,
    QgsProcessingFeedback,
    QgsProcessingOutputLayerDefinition,
    QgsProcessingUtils,
    QgsProject,
    QgsRasterLayer,
    QgsVectorLayer,
)

from support.files import NORTH, WEST, read_vector, write_raster, write_vector
from support.jobs import detect

pytestmark = pytest.mark.usefixtures("provider", "qgis_new_project")


@pytest.fixture
def crowns(survey, tmp_path):
    detect(survey["season_a"], tmp_path / "crowns.gpkg")
    return QgsProject.instance().addMapLayer(QgsVectorLayer(str(tmp_path / "crowns.gpkg")))


def statistics(crowns, **parameters):
    return processing.run("crownwise:crownstatistics", {"CROWNS": crowns, **parameters})


def test_a_filter_narrows_the_trees_but_not_the_ground(crowns):
    crowns.setSubsetString("tree_id <= 54")
    results = statistics(crowns)
    assert (results["COUNT"], results["STEMS_PER_HA"]) == (54, pytest.approx(50, rel=1e-3))


def test_a_selection(crowns, tmp_path):
    crowns.selectByIds([3, 5])
    results = statistics(
        QgsProcessingFeatureSourceDefinition(crowns.id(), True), OUTPUT=str(tmp_path / "t.gpkg")
    )
    fields = read_vector(tmp_path / "t.gpkg").fields
    assert sorted(fields["tree_id"]) == [3, 5]
    assert "fid" not in fields
    assert results["SURVEYED_HA"] == pytest.approx(1.08, rel=1e-3)


def test_unsaved_edits_with_a_bow_tie(crowns, clean):
    crowns.startEditing()
    crowns.deleteFeatures([1, 2, 3])
    drawn = QgsFeature(crowns.fields())
    corners = np.array([(9, -9), (13, -5), (13, -9), (9, -5)]) + np.array([WEST, NORTH])
    drawn.setGeometry(QgsGeometry.fromWkt(shapely.Polygon(corners).wkt))
    crowns.addFeature(drawn)
    assert statistics(crowns)["COUNT"] == len(clean) - 2
    crowns.rollBack()


def test_a_filtered_input_is_still_no_output(crowns):
    crowns.setSubsetString("tree_id < 5")
    with pytest.raises(QgsProcessingException, match="already an input"):
        statistics(crowns, OUTPUT=crowns.source().split("|")[0])


def test_a_scratch_layer_of_curves():
    layer = QgsVectorLayer("CurvePolygon?crs=EPSG:32633", "drawn", "memory")
    circle = QgsFeature()
    circle.setGeometry(
        QgsGeometry.fromWkt(f"CurvePolygon(CircularString({WEST} 9, {WEST + 6} 9, {WEST} 9))")
    )
    layer.dataProvider().addFeatures([circle])
    assert statistics(layer)["MEAN_WIDTH"] == pytest.approx(6, rel=0.01)


def test_a_crs_assigned_to_a_vector(tmp_path):
    layer = QgsVectorLayer(
        str(write_vector(tmp_path / "c.gpkg", [shapely.box(2e6, 6e5, 2e6 + 10, 6e5 + 10)]))
    )
    layer.setCrs(QgsCoordinateReferenceSystem("EPSG:2264"))  # in US feet
    assert statistics(layer)["MEAN_WIDTH"] == pytest.approx(3.048, rel=1e-3)


def test_a_crs_and_bands_assigned_to_a_raster(scene, clean, tmp_path):
    layer = QgsRasterLayer(str(write_raster(tmp_path / "a.tif", scene[0][::-1], crs="EPSG:4326")))
    layer.setCrs(QgsCoordinateReferenceSystem("EPSG:32633"))
    parameters = {"SEASON_A": layer, "SEASON_A_BANDS": [3, 2, 1], "OUTPUT": "memory:"}
    assert processing.run("crownwise:detectcrowns", parameters)["COUNT"] == len(clean)


def test_a_photo_runs_through_to_the_inventory(scene, clean, tmp_path):
    photo = write_raster(tmp_path / "photo.png", scene[0], None, None, driver="PNG")
    parameters = {"SEASON_A": str(photo), "PIXEL_SIZE": 0.1, "OUTPUT": "TEMPORARY_OUTPUT"}
    layer = QgsVectorLayer(processing.run("crownwise:detectcrowns", parameters)["OUTPUT"])
    assert QgsRasterLayer(str(photo)).extent().buffered(1).contains(layer.extent())
    assert statistics(layer)["STEMS_PER_HA"] == pytest.approx(len(clean) / 1.08, rel=0.05)


def test_a_tile_layer_works_within_an_extent(scene, tmp_path):
    zoom, first = 20, 2**19  # at the equator, where its pixels are 15 cm
    image = cv2.resize(
        scene[0][::-1, :765, :765].transpose(1, 2, 0), (512, 512), interpolation=cv2.INTER_AREA
    )
    for x, y in np.ndindex(2, 2):
        cv2.imwrite(
            str(tmp_path / f"{zoom}-{first + x}-{first + y}.png"),
            image[256 * y :, 256 * x :][:256, :256],
        )
    url = f"{tmp_path.as_uri()}/%7Bz%7D-%7Bx%7D-%7By%7D.png"
    parameters = {
        "SEASON_A": QgsRasterLayer(f"type=xyz&url={url}&zmax={zoom}", "tiles", "wms"),
        "OUTPUT": "memory:",
    }
    with pytest.raises(QgsProcessingException, match="Give an area or an extent"):
        processing.run("crownwise:detectcrowns", dict(parameters))
    results = processing.run(
        "crownwise:detectcrowns", {**parameters, "EXTENT": "16,60,-60,-16 [EPSG:3857]"}
    )
    as_file = write_raster(tmp_path / "a.tif", scene[0], Affine.scale(0.1, -0.1), "EPSG:3857")
    crowns = detect(as_file, tmp_path / "c.gpkg").geometries
    expected = shapely.within(shapely.centroid(crowns), shapely.box(16, -60, 60, -16)).sum()
    assert results["COUNT"] == pytest.approx(expected, rel=0.1)


def test_a_temporary_output_loads_styled(survey):
    context, feedback = QgsProcessingContext(), QgsProcessingFeedback()
    output = QgsProcessingOutputLayerDefinition("TEMPORARY_OUTPUT", QgsProject.instance())
    parameters = {"SEASON_A": str(survey["season_a"]), "OUTPUT": output}
    processing.run("crownwise:detectcrowns", parameters, feedback=feedback, context=context)
    ((path, details),) = context.layersToLoadOnCompletion().items()
    layer = QgsProcessingUtils.mapLayerFromString(path, context)
    details.postProcessor().postProcessLayer(layer, context, feedback)
    assert layer.renderer().symbol().symbolLayer(1).color().name() == "#ffe13c"
