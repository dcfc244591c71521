import json

import pytest

from tests.running import HOSTILE, lossreel, write_brief_lesson, write_hostile_data


@pytest.fixture(scope="session")
def out(tmp_path_factory):
    """A talk of two lessons, beside the same lessons as videos."""
    folder = tmp_path_factory.mktemp("talk")
    inputs = write_brief_lesson(folder), "outlier", "--data", write_hostile_data(folder)
    lossreel(folder, "talk", *inputs, "--title", HOSTILE, "--quality", "medium")
    lossreel(folder, "render", *inputs, "--format", "mp4", "--quality", "medium")
    return folder / "out"


@pytest.fixture(scope="session")
def steps(out):
    """Each beat of the videos, with its lesson."""
    return [
        beat | {"lesson": lesson}
        for lesson in ("brief", "outlier")
        for beat in json.loads((out / f"{lesson}.json").read_text("utf-8"))["timeline"]
    ]


@pytest.fixture(scope="session")
def frame(out, steps):
    """The picture in a lesson's own video at a share of a step's motion."""
    import av

    from tests.running import rgb

    def frame(step, share):
        beat = steps[step]
        index = round(30 * beat["start"]) + round(
            share * round(30 * (beat["rest"] - beat["start"]))
        )
        with av.open(out / f"{beat['lesson']}.mp4") as container:
            container.seek(round(beat["start"] * av.time_base) + 1000)
            return next(rgb(f) for f in container.decode(video=0) if round(f.time * 30) == index)

    return frame
