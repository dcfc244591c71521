"""What the renderer hands its frames to."""

from functools import cached_property
from typing import cast

from manim import Camera, Mobject, Scene

from lossreel.engine.camera import RegionCamera
from lossreel.engine.regions import Pixels, Region
from lossreel.timeline import Cue


class Frame:
    """The scene at one moment, `time` seconds in. Nothing is drawn until pixels are asked for."""

    def __init__(self, scene: Scene, beat: str, time: float, *overlay: Mobject) -> None:
        self.scene, self.beat, self.time, self._overlay = scene, beat, time, overlay
        assert isinstance(scene.camera, Camera)
        self._camera = scene.camera

    @property
    def mobjects(self) -> list[Mobject]:
        return [*self.scene.mobjects, *self.scene.foreground_mobjects, *self._overlay]

    def afresh(self) -> None:
        """Draw this frame whole, so that its pixels do not depend on the frames before it."""
        if isinstance(self._camera, RegionCamera):
            self._camera.forget()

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
