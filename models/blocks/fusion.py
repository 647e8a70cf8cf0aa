"""Ways of fusing two seasons, or colour and infrared."""

from __future__ import annotations

import torch
from torch import Tensor, nn

from .attention import Cbam, FixedWidth, SqueezeExcite
from .convolution import Parallel, bottleneck, conv

DILATIONS = (1, 3, 5, 7)


class BinaryMask(nn.Module):
    """Keeps the salient pixels. The mask is 0 or 1, and its gradient is the soft mask's."""

    def __init__(self) -> None:
        super().__init__()
        last = nn.Conv2d(16, 1, 1)
        nn.init.constant_(torch.as_tensor(last.bias), 1.0)  # everything shows at first
        self.generator = nn.Sequential(
            conv(3, 16, 3, 2), last, nn.Sigmoid(), nn.Upsample(scale_factor=2.0)
        )

    def forward(self, image: Tensor) -> Tensor:
        soft: Tensor = self.generator(image)
        hard = (soft > 0.5).to(soft.dtype)
        return image * (hard + soft - soft.detach() if self.training else hard)


class MaskedSeasonFusion(FixedWidth):
    """DTMFM, as a stride-2 stem: a mask, two bottlenecks and CBAM for each season, then a merge."""

    def __init__(self, outputs: int, with_cbam: bool = True) -> None:
        super().__init__()
        width = max(outputs // 2, 16)
        self.a, self.b = (
            nn.Sequential(
                BinaryMask(),
                conv(3, width, 3, 2),
                bottleneck(width, first=1, squeeze=2),
                bottleneck(width, first=1, squeeze=2),
                Cbam(width) if with_cbam else nn.Identity(),
            )
            for _ in range(2)
        )
        self.merge = conv(2 * width, outputs)

    def forward(self, stacked: Tensor) -> Tensor:
        fused: Tensor = self.merge(
            torch.cat([self.a(stacked[:, :3]), self.b(stacked[:, 3:])], dim=1)
        )
        return fused


def _inception(channels: int) -> nn.Module:
    part = channels // 4
    wide = (nn.Sequential(conv(channels, part), conv(part, part, size)) for size in (3, 5))
    return Parallel(
        conv(channels, part), *wide, nn.Sequential(nn.MaxPool2d(3, 1, 1), conv(channels, part))
    )


class SpectralFusion(FixedWidth):
    """Attention fusion (Inception, then squeeze-and-excite, for each branch) and the fusion shuffle."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.colour, self.infrared = (
            nn.Sequential(_inception(channels), SqueezeExcite(channels)) for _ in range(2)
        )
        part = channels // len(DILATIONS)
        self.join = conv(2 * channels, channels)
        self.dilated = Parallel(*(conv(channels, part, 3, dilation=step) for step in DILATIONS))

    def forward(self, colour: Tensor, infrared: Tensor) -> Tensor:
        joined: Tensor = self.join(torch.cat([self.colour(colour), self.infrared(infrared)], dim=1))
        spread = self.dilated(joined)
        batch, _, height, width = spread.shape
        shuffled: Tensor = spread.reshape(batch, len(DILATIONS), -1, height, width).transpose(1, 2)
        return joined + shuffled.reshape(spread.shape)
