"""Plays a Manim scene on a clock of whole frames, beat by beat, into recorders."""

import tempfile
from collections.abc import Sequence
from math import ceil
from typing import Any

from manim import DOWN, CairoRenderer, Camera, Scene, tempconfig

from lossreel.engine.camera import RegionCamera
from lossreel.engine.quick_camera import quickened
from lossreel.engine.recorder import Frame, Recorder
from lossreel.quality import Quality
from lossreel.timeline import Cue, Timeline
from scenes.kit.context import Beat, Context
from scenes.kit.errors import InputError
from scenes.kit.lesson import Lesson


def record(
    scene_class: type[Scene],
    context: Context,
    quality: Quality,
    recorders: Sequence[Recorder],
    room_below: float = 0.0,
) -> Timeline:
    """One pass over a scene. Beats whose motion no recorder wants are skipped to their end.

    The camera pulls back until it sees `room_below` more units under the scene's own frame.
    """
    with tempfile.TemporaryDirectory(prefix="lossreel-") as media:
        settings = {
            "pixel_width": quality.width,
            "pixel_height": quality.height,
            "frame_rate": quality.fps,
            "media_dir": media,
            "verbosity": "ERROR",
        }
        with tempconfig(settings):
            renderer = FrameRenderer(quality.fps, recorders)
            if room_below:
                renderer.pull_back(room_below)
            inputs = {"context": context} if issubclass(scene_class, Lesson) else {}
            scene = scene_class(renderer=renderer, **inputs)  # type: ignore[arg-type]
            scene.render()
    if renderer.file_writer.includes_sound:
        raise InputError(f"{scene_class.__name__} calls add_sound, whose sound would be lost.")
    cues = tuple(renderer.cues)
    if not isinstance(scene, Lesson):
        return Timeline(quality.fps, cues, title=scene_class.__name__)
    return Timeline.told(quality.fps, cues, scene.words, scene.facts)


class FrameRenderer(CairoRenderer):
    """A lesson marks its own beats. In a plain Manim scene, each still wait ends one."""

    def __init__(self, fps: int, recorders: Sequence[Recorder]) -> None:
        super().__init__(camera_class=RegionCamera)
        self.cues: list[Cue] = []
        self._fps, self._recorders = fps, recorders
        self._beat: str | None = None
        self._marked = False
        self._first_frame = 0
        self._elapsed = 0.0

    def init_scene(self, scene: Scene, *args: Any, **kwargs: Any) -> None:
        super().init_scene(scene, *args, **kwargs)
        self._scene = scene
        if scene.camera_class is not Camera:
            self.camera = quickened(scene.camera_class)()

    def pull_back(self, room_below: float) -> None:
        camera = self.camera
        camera.frame_width *= 1 + room_below / camera.frame_height
        camera.frame_height += room_below
        camera.frame_center = DOWN * room_below / 2

    def begin_beat(self, name: str) -> None:
        self._end_unmarked_beat()
        self._beat, self._marked = name, True

    def end_beat(self, beat: Beat, length: float) -> None:
        frames = max(round(length * self._fps), self._frame_at(self._elapsed) + 1)
        cue = Cue(beat, self._first_frame, frames)
        # Things added since the last play have not followed their knobs yet.
        self._scene.update_mobjects(0)
        frame = Frame(self._scene, beat.name, self.time)
        for recorder in self._recorders:
            recorder.rest(frame, cue)
        self.cues.append(cue)
        self._first_frame += frames
        self._beat, self._marked, self._elapsed = None, False, 0.0
        self.time = self._first_frame / self._fps

    def play(self, scene: Scene, *args: Any, **kwargs: Any) -> None:
        scene.compile_animation_data(*args, **kwargs)
        self._beat = self._beat or f"part-{len(self.cues) + 1}"
        self.num_plays += 1
        if scene.is_current_animation_frozen_frame() and not self._marked:
            self.end_beat(Beat(self._beat, self._elapsed), self._elapsed + scene.duration)
            return
        scene.begin_animations()
        start = self._elapsed
        self._advance(scene, self._beat, start)
        for animation in scene.animations or ():
            animation.finish()
            animation.clean_up_from_scene(scene)
        scene.update_mobjects(0)

    def scene_finished(self, scene: Scene) -> None:
        self._beat = self._beat or (None if self.cues else "part-1")
        self._end_unmarked_beat()

    def _advance(self, scene: Scene, beat: str, start: float) -> None:
        watching = [recorder for recorder in self._recorders if recorder.wants_motion(beat)]
        end = start + scene.duration
        # Only a lesson is a pure function of its knobs; other scenes may count on every step.
        if watching or not isinstance(scene, Lesson):
            for index in range(self._frame_at(start), self._frame_at(end)):
                self.time = (self._first_frame + index) / self._fps
                scene.update_to_time(max(0.0, index / self._fps - start))
                frame = Frame(scene, beat, self.time)
                for recorder in watching:
                    recorder.motion(frame)
                if scene.stop_condition is not None and scene.stop_condition():
                    end = (index + 1) / self._fps
                    break
        self._elapsed = end
        self.time = self._first_frame / self._fps + end

    def _frame_at(self, seconds: float) -> int:
        """The first frame of the beat that is not before this time."""
        return ceil(seconds * self._fps - 1e-6)

    def _end_unmarked_beat(self) -> None:
        if self._beat is not None:
            self.end_beat(Beat(self._beat, self._elapsed), self._elapsed)
