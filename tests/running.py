"""Running Lossreel as a user does, and reading what it wrote."""

import os
import subprocess
import sys
from pathlib import Path

import av
import numpy as np

from benchmarks.fidelity import CAREFUL
from lossreel.options import Options
from lossreel.production import produce
from lossreel.request import Request
from lossreel.work.batch import Outcome
from lossreel.work.studio import open_studio

LOSSREEL = str(Path(sys.executable).with_name("lossreel"))
MANIFEST = ".lossreel-manifest.json"
HOSTILE = "</script><b>&"

BRIEF_LESSON = """\
from lossreel import Knob, Layer, Lesson, Shape, Style, paths


class Brief(Lesson):
    def construct(self):
        place = Knob(-3.0)
        self.know(last=int(self.data.y[-1]), delta=str(self.delta))
        dot = Style(self.colors.model, Layer.POINT, fill=1)
        self.add(Shape(lambda: paths.circles((place(), 0), 0.5), dot))
        self.add(self.label(self.phrase("name"), (0, -2)))
        for name, target in (("right", 3.0), ("back", 0.0)):
            with self.beat(name):
                self.play(place.to(target), run_time=1.2)
"""
BRIEF_WORDS = """\
title = "A dot"
alt = "A dot moves over {y}, which ends at {last}."
labels.name = "{y} ends at {last}, with δ = {delta}"
beats.right = { heading = "To the right", say = "The dot goes right." }
beats.back = { heading = "And back", say = "The last {y} is {last}.", shows = "A dot over {y}." }
"""


def write_brief_lesson(folder, source=BRIEF_LESSON, words=BRIEF_WORDS, name="brief"):
    (folder / f"{name}.py").write_text(source, "utf-8")
    (folder / f"{name}.toml").write_text(words, "utf-8")
    return folder / f"{name}.py"


def write_hostile_data(folder):
    (folder / "odd.csv").write_text(f"a,{HOSTILE}\n1,2\n2,4\n3,5\n4,4\n5,7\n")
    return folder / "odd.csv"


def lossreel(folder, *arguments, status=0, **environment):
    command, env = [LOSSREEL, *map(str, arguments)], os.environ | environment
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, env=env)
    assert done.returncode == status, done.stdout + done.stderr
    return done


def run_here(command="render", force=False, **options):
    """A command in this process and in the current folder, which is quicker. Gives its outcome."""
    outcome = Outcome()
    with open_studio(jobs=1) as studio:
        produce([Request.of(command, Options(**options))], studio, outcome, force)
    return outcome


def files_in(folder):
    """All but the manifests, which have tests of their own."""
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != MANIFEST)
    return sorted(str(path.relative_to(folder)) for path in files)


def decoded(file):
    """Frames from a decoder that stops at the first irregularity."""
    with av.open(file) as container:
        options = {"err_detect": "explode+bitstream+buffer"}
        container.streams.video[0].codec_context.options = options
        for frame in container.decode(video=0):
            assert not frame.is_corrupt
            yield frame


def rgb(frame):
    return frame.to_ndarray(format="rgb24", interpolation=CAREFUL).astype(np.int16)


def video_packets(file):
    with av.open(file) as container:
        return [bytes(packet) for packet in container.demux(video=0) if packet.size]


def subtitles(file):
    """Each cue's start, end and text, as FFmpeg reads them."""
    with av.open(file) as container:
        cues = [packet for packet in container.demux() if packet.size]
        return [(p.pts / 1000, (p.pts + p.duration) / 1000, bytes(p).decode()) for p in cues]


def sound(file):
    """Its channels, and the time of their first sample."""
    with av.open(file) as container:
        frames = list(container.decode(audio=0))
    return np.concatenate([frame.to_ndarray() for frame in frames], axis=1), frames[0].time
