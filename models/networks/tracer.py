"""Finds a crown's outline by looking along rays from its centre."""

from __future__ import annotations

import torch
from torch import Tensor, nn
from torch.nn import functional

from ...engine.detection.outlines import RAYS, ray_directions
from ..blocks.convolution import Residual, conv

EDGE_FEATURES, EDGE_STRIDE = 6, 4
STEPS, NEAREST, FARTHEST = 8, 0.35, 1.4  # along a ray, in half box sides
WIDTH, HIDDEN = 32, 24


class OutlineTracer(nn.Module):
    """Seeing an edge is far easier to learn than telling its distance from the crown's centre."""

    samples: Tensor

    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.from_fine, self.from_detail = (
            conv(inputs, WIDTH, activation=nn.Identity) for _ in range(2)
        )
        self.edges = nn.Sequential(
            nn.ReLU(),
            Residual(conv(WIDTH, WIDTH, 3, activation=nn.ReLU)),
            nn.Conv2d(WIDTH, 4 * EDGE_FEATURES, 3, padding=1),
        )
        steps = torch.linspace(NEAREST, FARTHEST, STEPS)[:, None]
        directions = torch.from_numpy(ray_directions()).float()[:, None]
        self.register_buffer("samples", (directions * steps).flatten(0, 1), persistent=False)
        self.along = nn.Linear(STEPS * EDGE_FEATURES, HIDDEN)
        self.each_ray = nn.Parameter(torch.zeros(RAYS, HIDDEN))
        self.across = nn.Linear(3 * HIDDEN, HIDDEN)
        self.radius = nn.Linear(HIDDEN, 1)

    def forward(self, fine: Tensor, detail: Tensor) -> Tensor:
        """Maps of edges, from a detector's last and first features at stride 8."""
        edges = self.edges(self.from_fine(fine) + self.from_detail(detail))
        return functional.pixel_shuffle(edges.float(), 2)

    def radii(self, edges: Tensor, places: Tensor, boxes: Tensor) -> Tensor:
        """Raw, for boxes in pixels. `edges` is (batch, rows, columns, features)."""
        (_, height, width, _), boxes = edges.shape, boxes / EDGE_STRIDE
        centres, halves = (boxes[:, :2] + boxes[:, 2:]) / 2, (boxes[:, 2:] - boxes[:, :2]) / 2
        x, y = (
            (centres[:, axis, None] + halves[:, axis, None] * self.samples[:, axis])
            .long()
            .clamp(0, side - 1)
            for axis, side in enumerate((width, height))
        )
        cells = (places[:, None] * height + y) * width + x
        seen = edges.reshape(-1, EDGE_FEATURES).index_select(0, cells.reshape(-1))
        with torch.autocast(edges.device.type, enabled=False):
            rays = self.along(seen.reshape(-1, RAYS, STEPS * EDGE_FEATURES))
            rays = (rays + self.each_ray).relu()
            beside = torch.cat([rays.roll(1, 1), rays, rays.roll(-1, 1)], dim=2)
            radii: Tensor = self.radius(rays + self.across(beside).relu())
        return radii[:, :, 0]
