"""What the renderer hands its frames to."""

from functools import cached_property
from typing import cast

import numpy as np
from manim import Camera, Mobject, Scene
from numpy.typing import NDArray

from lossreel.engine.camera import RegionCamera
from lossreel.engine.regions import Region
from lossreel.timeline import Cue

Pixels = NDArray[np.uint8]


class Frame:
    """The scene at one moment, `time` seconds in. Nothing is drawn until pixels are asked for."""

    def __init__(self, scene: Scene, beat: str, time: float) -> None:
        self.scene, self.beat, self.time = scene, beat, time
        assert isinstance(scene.camera, Camera)
        self._camera = scene.camera

    @property
    def mobjects(self) -> list[Mobject]:
        return [*self.scene.mobjects, *self.scene.foreground_mobjects]

    @cached_property
    def changed(self) -> list[Region]:
        """Where the pixels may differ from those of the last frame that was drawn."""
        camera = self._camera
        if isinstance(camera, RegionCamera):
            return camera.redraw(self.mobjects)
        camera.reset().capture_mobjects(self.mobjects)
        return [Region(0, 0, camera.pixel_width, camera.pixel_height)]

    @property
    def pixels(self) -> Pixels:
        """RGBA rows. The next frame overwrites them."""
        _ = self.changed
        return cast(Pixels, self._camera.pixel_array)


class Recorder:
    """Gets each beat's moving frames, if it wants them, and then its exact final frame."""

    def wants_motion(self, beat: str) -> bool:
        return False

    def motion(self, frame: Frame) -> None:
        """One frame of a beat's motion."""

    def rest(self, frame: Frame, cue: Cue) -> None:
        """The frame that a beat ends on."""
