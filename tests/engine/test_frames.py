"""The engine's frames against Manim's own drawing of the same state."""

import av
import manim as m
import numpy as np
import pytest

import mathcore as mc
from lossreel.engine.regions import Region
from lossreel.engine.yuv import Changes, YuvPicture, to_yuv
from lossreel.quality import Quality
from scenes.kit.theme import Theme
from tests.watching import SQUARES_FIRST, watch

SMALL = Quality(640, 360, 15)
# Cairo samples an edge a little differently when a clip cuts it. A stale pixel is far more off.
EDGE_NOISE = 20


class Oracle:
    def __init__(self):
        self.camera, self.previous, self.changed_area, self.frames = None, None, 0, 0

    def __call__(self, frame):
        scene = frame.scene
        self.camera = self.camera or m.Camera()
        self.camera.background_color = scene.camera.background_color
        self.camera.reset().capture_mobjects(frame.mobjects)
        difference = np.abs(frame.pixels.astype(np.int16) - self.camera.pixel_array)
        assert difference.max() <= EDGE_NOISE, (frame.beat, frame.time)
        assert (difference > 2).mean() < 1e-3
        if self.previous is not None:
            for region in frame.changed:
                self.previous[region.slices] = frame.pixels[region.slices]
            assert np.array_equal(self.previous, frame.pixels), "a change went unreported"
        self.previous = frame.pixels.copy()
        self.changed_area += sum(region.area for region in frame.changed)
        self.frames += 1
        self.fallbacks = scene.camera.fallbacks


@pytest.mark.parametrize("lesson", SQUARES_FIRST)
@pytest.mark.parametrize(
    ("theme", "data"),
    [("dark", None), pytest.param("light", mc.synthetic(1, 300), marks=pytest.mark.slow)],
)
def test_lessons_match_manim_and_redraw_little(lesson, theme, data):
    oracle = Oracle()
    watch(lesson, oracle, data, quality=SMALL, theme=Theme.built_in(theme))
    assert oracle.fallbacks == 0
    assert oracle.changed_area < 0.5 * oracle.frames * SMALL.width * SMALL.height


class Shuffle(m.Scene):
    """Every way in which a picture can change while its shapes stand still, and some others."""

    def construct(self):
        square = m.Square(3, color=m.RED, fill_opacity=1)
        disc = m.Circle(1.5, color=m.BLUE, fill_opacity=1).shift(m.RIGHT)
        spike = m.Polygon((-5, -2, 0), (-2, -1.7, 0), (-5, -1.4, 0), stroke_width=30)
        self.play(m.FadeIn(square), m.Create(disc), m.GrowFromCenter(spike))
        self.play(spike.animate.shift(m.UP * 3))  # long enough for the others to settle
        for change in (
            lambda: self.bring_to_front(square),
            lambda: disc.set_z_index(5),
            lambda: square.set_fill([m.RED, m.YELLOW]),
            lambda: square.set_sheen_direction(m.DOWN),
            lambda: disc.set_stroke(m.WHITE, 25, background=True),
            lambda: spike.set_stroke(width=4),
            lambda: spike.set_cap_style(m.CapStyleType.ROUND),
            lambda: self.remove(disc),
            lambda: self.add(disc),
            lambda: setattr(self.camera, "background_color", m.DARK_BROWN),
        ):
            change()
            self.play(m.Rotate(spike, 0.3))
        self.play(disc.animate.shift(m.RIGHT * 9), m.FadeOut(square))
        picture = m.ImageMobject(np.uint8([[0, 255], [255, 0]])).scale(80)
        self.play(m.FadeIn(picture), run_time=0.4)
        self.remove(picture)
        self.play(m.Transform(spike, m.Star()))
        self.clear()
        self.wait()


def test_no_stale_pixel_survives_any_kind_of_change():
    oracle = Oracle()
    watch(Shuffle, oracle, quality=SMALL)
    assert oracle.fallbacks == 6


def test_a_three_d_scene_keeps_its_own_camera():
    class Turning(m.ThreeDScene):
        def construct(self):
            self.add(m.Square(4, fill_opacity=1))
            self.move_camera(phi=1.3)

    lit = []
    watch(Turning, lambda frame: lit.append((frame.pixels[..., 0] > 128).sum()))
    assert lit[-1] < 0.4 * lit[0]


class Shaded(m.ThreeDScene):
    def construct(self):
        ball = m.Sphere(resolution=8).scale(2)
        self.add(m.ThreeDAxes(), m.Square(5).set_fill([m.RED, m.YELLOW], 0.5))
        self.add_fixed_in_frame_mobjects(m.Circle(0.5).to_corner(m.UL))
        self.move_camera(phi=1.1, theta=-0.8, added_anims=[m.FadeIn(ball)], run_time=0.4)


class Zooming(m.MovingCameraScene):
    def construct(self):
        self.add(m.Star(fill_opacity=0.5))
        self.play(self.camera.frame.animate.scale(0.3).shift(m.UP / 2), run_time=0.4)


@pytest.mark.parametrize("scene", [Shaded, Zooming])
def test_other_cameras_draw_what_manims_own_would(scene):
    differences = []

    def compare(frame):
        ours, camera = frame.pixels.astype(np.int16), frame.scene.camera
        quick, camera.__class__ = type(camera), frame.scene.camera_class
        camera.reset().capture_mobjects(frame.mobjects)
        camera.__class__ = quick
        differences.append(np.abs(ours - camera.pixel_array).max())

    watch(scene, compare, quality=SMALL)
    assert len(differences) > 5
    assert max(differences) <= 2


def test_converting_by_regions_equals_ffmpegs_conversion_of_the_whole():
    random = np.random.default_rng(0)
    pixels = random.integers(0, 256, (480, 854, 4), dtype=np.uint8)
    changes, patched = Changes(Quality(854, 480, 15)), YuvPicture(Quality(854, 480, 15))
    patched.apply(changes.patch(pixels, [Region(0, 0, 854, 480)]))
    for _ in range(30):
        regions = []
        for _ in range(random.integers(4)):
            left, top = 2 * random.integers(0, (427, 240))
            width, height = 2 * random.integers(1, 60, 2)
            regions.append(Region(left, top, min(854, left + width), min(480, top + height)))
            part = pixels[regions[-1].slices]
            part ^= random.integers(0, 256, part.shape, np.uint8) * (
                random.random(part.shape) < 0.1
            )
        patched.apply(changes.patch(pixels, regions))
    assert np.array_equal(patched.samples, to_yuv(pixels))
    whole = av.VideoFrame.from_ndarray(pixels, "rgba").reformat(
        format="yuv420p", dst_colorspace="ITU709", dst_color_range="MPEG", interpolation="AREA"
    )
    assert np.abs(patched.samples.astype(int) - whole.to_ndarray()).max() <= 1
