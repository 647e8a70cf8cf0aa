import numpy as np
import pytest
import rasterio
from affine import Affine

from crownwise.engine.jobs import RasterInput
from crownwise.engine.pipeline import work_behind
from crownwise.engine.rasters.grid import Grid
from crownwise.engine.rasters.handles import Handles
from crownwise.engine.rasters.reader import GridReader
from crownwise.engine.rasters.source import Raster, open_raster
from support.files import TRANSFORM, write_raster


def read_at(path, resolution):
    with open_raster(RasterInput(str(path))) as raster:
        grid = raster.grid.on_ground(resolution).around(raster.grid.footprint)
        return GridReader(raster, raster.data_bands, grid).read(grid)


@pytest.mark.parametrize("seed", range(8))
def test_each_pixel_comes_from_its_own_place(tmp_path, seed):
    """Bands that hold their own coordinates must read back as the grid's."""
    rng = np.random.default_rng(seed)
    ramps = np.indices((700, 600), "float32")[::-1] + 0.5
    with open_raster(RasterInput(str(write_raster(tmp_path / "a.tif", ramps)))) as raster:
        move = Affine.translation(*rng.uniform(250, 350, 2)) * Affine.rotation(rng.uniform(0, 360))
        grid = Grid(
            raster.grid.crs, TRANSFORM * move * Affine.scale(*rng.uniform(0.3, 3.4, 2)), 45, 37
        )
        patch = GridReader(raster, [1, 2], grid).read(grid)
    rows, columns = np.indices((37, 45)) + 0.5
    assert patch.valid.all()
    assert patch.data == pytest.approx(
        np.array(~TRANSFORM * grid.transform * (columns, rows)), abs=0.1
    )


def test_reduction_averages_even_with_unaveraged_overviews(tmp_path):
    noise = np.random.default_rng(0).integers(1, 255, (1, 512, 512), np.uint8)
    path = write_raster(tmp_path / "a.tif", noise, TRANSFORM * Affine.scale(0.25))
    assert read_at(path, 0.1).data == pytest.approx(
        noise.reshape(1, 128, 4, 128, 4).mean((2, 4)),
        abs=1,  # rounded at each halving
    )
    with rasterio.open(path, "r+") as dataset:
        dataset.build_overviews([2, 4])
    assert read_at(path, 0.1).data.std() < 0.55 * noise.std()


@pytest.mark.parametrize("resolution", [0.07, 0.2, 0.33])
def test_nodata_never_blends_into_data(tmp_path, resolution):
    heights = np.full((1, 200, 200), 12, "float32")
    heights[:, 51:120, 33:97] = -9999
    patch = read_at(write_raster(tmp_path / "a.tif", heights, nodata=-9999), resolution)
    assert patch.data[0][patch.valid] == pytest.approx(12, abs=0.01)
    assert patch.valid.sum() * resolution**2 == pytest.approx(400 - 6.9 * 6.4, rel=0.03)


def test_a_striped_file_is_decoded_once(tmp_path):
    class CountingRaster(Raster):
        decoded = []  # noqa: RUF012

        def read(self, bands, window, step=1):
            self.decoded.append(window.width * window.height)
            return super().read(bands, window, step)

    path = write_raster(tmp_path / "a.tif", np.ones((1, 3000, 9000), "uint8"), compress="deflate")
    with rasterio.open(path) as dataset:
        raster = CountingRaster(dataset, RasterInput(str(path)), Handles(dataset))
        reader = GridReader(raster, [1], raster.grid)
        tiles = [(raster.grid.window(*block).padded(128),) for block in raster.grid.blocks(1280)]
        assert all(work_behind(reader.read, tiles, threads=3))
    assert sum(raster.decoded) == 3000 * 9000
