"""The project's rasters, to tick and to drag into order."""

from __future__ import annotations

from qgis.core import QgsProject, QgsRasterLayer
from qgis.PyQt.QtCore import Qt
from qgis.PyQt.QtWidgets import QAbstractItemView, QListWidget, QListWidgetItem

ROWS = 6
LAYER_ID = Qt.ItemDataRole.UserRole


class LayerList(QListWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setDragDropMode(QAbstractItemView.DragDropMode.InternalMove)
        self.setFixedHeight(ROWS * (self.fontMetrics().height() + 4))
        QgsProject.instance().layersAdded.connect(self._refresh)
        QgsProject.instance().layersRemoved.connect(self._refresh)
        self._refresh()

    def shut_down(self) -> None:
        QgsProject.instance().layersAdded.disconnect(self._refresh)
        QgsProject.instance().layersRemoved.disconnect(self._refresh)

    def ticked(self) -> list[str]:
        items = map(self.item, range(self.count()))
        return [item.data(LAYER_ID) for item in items if item.checkState() == Qt.CheckState.Checked]

    def tick(self, ids: list[str]) -> None:
        """These come first, in this order."""
        layers = QgsProject.instance().mapLayers()
        others = sorted(set(layers) - set(ids), key=lambda key: layers[key].name())
        self.clear()
        for key in (*ids, *others):
            if isinstance(layers.get(key), QgsRasterLayer):
                item = QListWidgetItem(layers[key].name(), self)
                item.setData(LAYER_ID, key)
                item.setCheckState(Qt.CheckState.Checked if key in ids else Qt.CheckState.Unchecked)

    def _refresh(self) -> None:
        self.tick(self.ticked())
