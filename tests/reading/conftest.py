import pytest

from lossreel.reading.files import read_file


@pytest.fixture
def read(tmp_path):
    def read(content, *columns, name="data.csv", **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_file(path, *columns, **options)

    return read
