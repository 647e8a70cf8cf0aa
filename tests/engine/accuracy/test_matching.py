import numpy as np
import pytest

from crownwise.engine.accuracy.matching import Tally, match_boxes
from crownwise.engine.boxes import boxes_around, paired_iou


def test_worked_scores():
    tally = Tally(np.ones(38), np.arange(38) < 24, references=47)
    assert (tally.precision, tally.recall, tally.f1) == pytest.approx(
        (0.6316, 0.5106, 0.5647), abs=1e-4
    )


def test_worked_average_precision():
    tally = Tally(np.array([0.9, 0.8, 0.7]), np.array([True, False, True]), references=4)
    assert tally.average_precision == pytest.approx((26 * 1 + 25 * 2 / 3) / 101)


@pytest.mark.parametrize("seed", range(5))
def test_matches_are_one_to_one_and_outlast_a_higher_threshold(seed):
    rng = np.random.default_rng(seed)
    found, reference = (
        boxes_around(rng.uniform(0, 90, (200, 2)), rng.uniform(8, 20, (200, 2))) for _ in range(2)
    )
    scores = rng.random(200)
    matches = match_boxes(found, scores, reference)
    hit = matches >= 0
    assert len(set(matches[hit])) == hit.sum() > 20
    assert paired_iou(found[hit], reference[matches[hit]]).min() >= 0.4
    sure = scores > 0.5
    assert (match_boxes(found[sure], scores[sure], reference) == matches[sure]).all()


def test_errors_in_two_plots_do_not_cancel_in_the_threshold():
    scores = np.arange(90, 10, -1) / 100 + 0.005
    # Past the first 40, two in five are hits, which keeps F1 flat.
    crowded = Tally(scores, (np.arange(80) < 40) | (np.arange(80) % 5 > 2), references=50)
    missed = Tally(np.empty(0), np.empty(0, bool), references=10)
    pooled = Tally.pooled([crowded, missed])
    counts = [
        len(crowded.above(pooled.best_threshold(plots)).hits) for plots in ([], [crowded, missed])
    ]
    assert counts == [60, 50]
