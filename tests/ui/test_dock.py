import shutil
import time

import pytest
from qgis.core import (
    QgsApplication,
    QgsFeature,
    QgsGeometry,
    QgsProject,
    QgsRasterLayer,
    QgsRectangle,
)
from qgis.gui import QgsMessageBar
from qgis.PyQt.QtCore import QCoreApplication

from crownwise.ui.dock import CrownwiseDock
from crownwise.ui.progress import progress_text
from support.files import NORTH, WEST, read_vector


class Window:
    """The two parts of QGIS's window that the dock uses."""

    def __init__(self, canvas):
        bar = QgsMessageBar()
        self.mapCanvas, self.messageBar = lambda: canvas, lambda: bar


def finish(dock):
    deadline = time.monotonic() + 120
    while dock.runner.is_busy or dock.inputs.card_reader.is_busy:
        assert time.monotonic() < deadline
        QCoreApplication.processEvents()
        time.sleep(0.01)


def click(dock, button):
    button.click()
    finish(dock)


def add_raster(path):
    return QgsProject.instance().addMapLayer(QgsRasterLayer(str(path), path.stem))


@pytest.fixture
def window(qgis_canvas):
    return Window(qgis_canvas)


@pytest.fixture
def dock(provider, window):
    QgsProject.instance().clear()
    dock = CrownwiseDock(window)
    dock.show()
    yield dock
    dock.shut_down()
    dock.deleteLater()
    QgsProject.instance().clear()


@pytest.fixture
def detected(dock, survey):
    add_raster(survey["season_a"])
    click(dock, dock.run_button)
    return dock.results.crowns.layer


def test_one_click_on_the_sample_shows_crowns(dock):
    click(dock, dock.sample_button)
    layer = dock.results.crowns.layer
    assert dock.results.count.text() == f"Trees: {layer.featureCount()}"
    assert layer.featureCount() > 250
    assert QgsProject.instance().layerTreeRoot().layerOrder()[0] is layer
    assert dock.inputs.found.text() == "A: 10.0 cm, 1.08 ha\nB: 10.0 cm, 1.08 ha\nB covers 99% of A"
    assert dock.inputs.card.text().endswith("10 cm, one or two seasons")


def test_what_is_saved_is_what_the_slider_shows(dock, detected, clean, tmp_path):
    assert detected.featureCount() == len(clean)
    dock.results.slider.setValue(65)
    dock.save_crowns(str(tmp_path / "saved.gpkg"))
    finish(dock)
    saved = read_vector(tmp_path / "saved.gpkg").fields
    whole = saved["width_m"][~saved["on_edge"]]
    assert (
        0
        < len(saved["score"])
        == detected.featureCount()
        == (clean.fields["score"] >= 0.65).sum()
        < len(clean)
    )
    assert (
        dock.results.figures.text()
        == f"{len(saved['score']) / 1.0809:.0f} stems per ha · mean width {whole.mean():.1f} m"
    )
    assert sum(dock.results.histogram.counts) == len(whole)


def test_a_drawn_crown_is_measured_and_counted(dock, detected, clean):
    from qgis.core import QgsVectorLayerUtils

    detected.startEditing()
    assert not dock.results.slider.isEnabled()
    shape = QgsGeometry.fromRect(QgsRectangle(WEST + 1, NORTH - 21, WEST + 31, NORTH - 1))
    feature = QgsVectorLayerUtils.createFeature(
        detected, shape, {}, detected.createExpressionContext()
    )
    assert feature["width_m"] == pytest.approx(25, rel=1e-3)
    detected.addFeature(QgsFeature(feature))
    assert detected.commitChanges()
    assert dock.results.count.text() == f"Trees: {len(clean) + 1}"
    assert dock.results.histogram.counts[-1] == 1


def test_a_preview_covers_the_visible_extent_and_is_replaced(dock, survey, qgis_canvas, clean):
    qgis_canvas.setDestinationCrs(add_raster(survey["season_a"]).crs())
    qgis_canvas.setExtent(QgsRectangle(WEST + 30, NORTH - 50, WEST + 60, NORTH - 20))
    for _ in range(2):
        click(dock, dock.preview_button)
    assert 5 < dock.results.crowns.layer.featureCount() < len(clean) / 2
    assert len(QgsProject.instance().mapLayers()) == 2


def test_swap_and_flip(dock, survey):
    a, b = add_raster(survey["season_a"]), add_raster(survey["season_b"])
    dock.inputs.season_a.setLayer(a)
    dock.inputs.season_b.setLayer(b)
    dock.inputs.swap_button.click()
    assert dock.inputs.seasons() == (b, a)
    shown = []
    for _ in range(3):
        dock.results.flip_button.click()
        shown += QgsProject.instance().layerTreeRoot().checkedLayers()
    assert shown in ([a, b, a], [b, a, b])


def test_choices_and_results_come_back_with_the_project(dock, detected, tmp_path):
    project = QgsProject.instance()
    dock.inputs.crown_width.setValue(7.5)
    dock.results.slider.setValue(60)
    dock.results.apply_filter()
    count = dock.results.count.text()
    project.write(str(tmp_path / "forest.qgz"))
    project.clear()
    assert (dock.inputs.crown_width.value(), dock.results.crowns) == (0, None)
    project.read(str(tmp_path / "forest.qgz"))
    assert (dock.inputs.crown_width.value(), dock.results.slider.value()) == (7.5, 60)
    assert dock.results.count.text() == count
    assert dock.inputs.seasons()[0].name() == "sample_season_a"


def test_an_error_shows_its_remedy_as_plain_text(dock, window, survey, tmp_path):
    add_raster(shutil.copy(survey["chm"], tmp_path / "<b>chm.tif"))
    click(dock, dock.run_button)
    (message,) = window.messageBar().items()
    assert message.text().startswith("&lt;b&gt;chm.tif has 1 band")
    assert "Use a colour orthomosaic" in message.text()
    assert dock.run_button.isEnabled()


@pytest.mark.parametrize("event", ["cancel", "remove layer", "close project", "unload"])
def test_interruptions_are_safe(dock, window, survey, event):
    project, layer = QgsProject.instance(), add_raster(survey["season_a"])
    dock.run_button.click()
    {
        "cancel": dock.progress.cancel_button.click,
        "remove layer": lambda: project.removeMapLayer(layer.id()),
        "close project": project.clear,
        "unload": dock.runner.stop,
    }[event]()
    finish(dock)
    assert (dock.results.crowns is not None) == (event == "remove layer")
    assert not window.messageBar().items()
    assert not QgsApplication.taskManager().activeTasks()


def test_removing_the_crowns_hides_their_figures(dock, detected):
    QgsProject.instance().removeMapLayer(detected.id())
    assert not dock.results.isVisible()


def test_it_fits_a_narrow_dock(dock, detected):
    dock.inputs.more.setCollapsed(False)
    for page in map(dock.pages.widget, range(dock.pages.count())):
        assert page.widget().minimumSizeHint().width() < 280


def test_time_left():
    assert [progress_text(percent, 60) for percent in (1, 20, 75)] == [
        "1%",
        "20% · 4 min left",
        "75% · 20 s left",
    ]


def test_training_on_the_shown_crowns_detects_again_with_the_new_model(dock, detected, window):
    pytest.importorskip("torch")
    dock.inputs.minutes.setValue(0.1)
    click(dock, dock.results.train_button)
    assert any("went from" in message.text() for message in window.messageBar().items())
    assert dock.inputs.card.text().startswith("model_")
    assert dock.results.crowns.layer is not detected
    assert dock.results.crowns.layer.featureCount() == pytest.approx(
        detected.featureCount(), rel=0.1
    )


def test_the_zones_page_trains_maps_counts_and_comes_back(dock, tmp_path):
    click(dock, dock.sample_button)
    click(dock, dock.zones.train_button)
    tops, zones = QgsProject.instance().layerTreeRoot().layerOrder()[:2]
    assert zones.renderer().type() == "paletted"
    assert dock.zones.count.text().startswith(f"Tree tops: {tops.featureCount()},")
    assert dock.zones.areas.text().startswith("Tree top: 0.0")
    dock.zones.spacing.setValue(8)
    click(dock, dock.zones.count_button)
    assert QgsProject.instance().layerTreeRoot().layerOrder()[0].featureCount() < 150
    ticked = dock.zones.layers.ticked()
    QgsProject.instance().write(str(tmp_path / "p.qgz"))
    QgsProject.instance().clear()
    assert not dock.zones.layers.count()
    QgsProject.instance().read(str(tmp_path / "p.qgz"))
    assert (dock.zones.layers.ticked(), dock.zones.class_field.currentField()) == (ticked, "zone")


def test_crowns_are_coloured_by_species_or_width(dock, detected, survey, species_model):
    dock.species.layers.tick([add_raster(survey["season_b"]).id()])
    dock.species.model.setFilePath(str(species_model))
    click(dock, dock.species.apply_button)
    layer = dock.results.crowns.layer
    assert layer.featureCount() == detected.featureCount()
    for colouring, kind in (
        ("width", "graduated"),
        ("plain", "single"),
        ("species", "categorized"),
    ):
        dock.results.colour_by(colouring)
        assert layer.renderer().type() == f"{kind}Symbol"
    assert "spruce" in [category.value() for category in layer.renderer().categories()]
