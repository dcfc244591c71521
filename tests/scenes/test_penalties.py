"""The penalties lesson's graph of pulls."""

import numpy as np
from pytest import approx

from scenes.kit.shape import Layer
from tests.watching import shapes, values_at, watch


def test_maes_pull_jumps_at_zero_without_a_connector():
    def look(frame):
        panel = frame.scene.panel
        (curve,) = shapes(frame, frame.scene.colors.mae, Layer.LINE, within=panel.area)
        errors, pulls = values_at(panel, curve.points[:, :2])
        assert pulls == approx(np.sign(errors)) and pulls.min() < 0 < pulls.max()

    watch("penalties", look, beats=("pull",), moving=False)
