import numpy as np
import pytest
import torch

from crownwise.engine.jobs import SHIPPED_MODEL
from crownwise.models.networks.consensus import Consensus
from crownwise.models.trained import load_model

SIDE, THRESHOLD = 96, 0.37


def stand(seed):
    """Rows of a crown's row and column, in cells."""
    grid = np.mgrid[6:SIDE:12, 6:SIDE:12].reshape(2, -1).T
    return grid + np.random.default_rng(seed).integers(-2, 3, grid.shape)


def maps(centres, score=0.7, reach=0.0):
    cells = np.indices((SIDE, SIDE))[..., None] - np.transpose(centres)[:, None, None]
    peaks = (score * np.exp(-(cells**2).sum(axis=0) / 8)).max(axis=-1).clip(0.01)
    logits = torch.from_numpy(peaks).float().logit()
    return torch.stack([logits, *[torch.full_like(logits, reach)] * 4])[None]


def agreed(a, b):
    return Consensus()(a, b, a)


def scores_at(result, centres):
    return result[0, 0, centres[:, 0], centres[:, 1]].sigmoid().numpy()


@pytest.mark.parametrize("seed", range(3))
def test_equal_seasons_give_season_a(seed):
    a = torch.randn(2, 7, 32, 48, generator=torch.Generator().manual_seed(seed)) * 2 - 2
    torch.testing.assert_close(agreed(a, a), a, atol=1e-3, rtol=0)


@pytest.mark.parametrize("lean", [(0, 2), (-2, 0), (1, -1)])
def test_crowns_that_lean_keep_their_score_and_place(lean):
    crowns = stand(0)
    result = agreed(maps(crowns), maps(crowns + lean))
    assert scores_at(result, crowns).min() > 0.68  # A plain blend would give as little as 0.62.
    assert (scores_at(result, crowns) > scores_at(result, crowns + lean)).all()


@pytest.mark.parametrize("score", [0.0, 0.25])
def test_a_season_b_that_shows_little_changes_nothing(score):
    a = maps(stand(0))
    torch.testing.assert_close(agreed(a, maps(stand(0), score, reach=1.0)), a, atol=1e-3, rtol=0)


def test_a_doubtful_crown_stands_or_falls_by_season_b():
    crowns = stand(1)
    a = maps(crowns, np.where(np.isin(range(len(crowns)), (18, 45)), 0.39, 0.7))
    confirmed, denied = scores_at(agreed(a, maps(np.delete(crowns, 45, 0))), crowns[[18, 45]])
    assert denied < THRESHOLD < 0.42 < confirmed


def test_a_sure_crown_needs_no_season_b_and_a_felled_one_stays_away():
    crowns = stand(2)
    result = agreed(maps(np.delete(crowns, 18, 0)), maps(np.delete(crowns, 45, 0)))
    felled, planted = scores_at(result, crowns[[18, 45]])
    assert felled < 0.05
    assert planted > 0.55


def test_widths_lie_between_the_seasons_and_nearer_to_a():
    reaches = agreed(maps(stand(0), reach=0.0), maps(stand(0), reach=1.0))[:, 1:]
    assert 0.3 < reaches.min() <= reaches.max() < 0.5


def test_what_the_learnt_blend_finds_counts_where_season_a_shows_nothing():
    crowns = stand(0)
    result = Consensus()(maps(crowns, 0.0), maps(crowns), maps(crowns, 0.5))
    assert scores_at(result, crowns) == pytest.approx(0.5, abs=0.01)


@torch.no_grad()
def test_pairs_in_a_batch_do_not_mix(labelled):
    network = load_model(SHIPPED_MODEL).network.eval()
    pair = torch.from_numpy(np.dstack(labelled.seasons)).permute(2, 0, 1)
    batch = torch.stack([pair[:, :192, :224], pair[:, 300:492, :224]])
    alone = torch.cat([network.final_maps(tile[None]) for tile in batch])
    torch.testing.assert_close(network.final_maps(batch), alone, atol=1e-2, rtol=0)
