import pytest

from attnio.registry import GENERATOR
from attnio.replies.generators.tuned import TunedGenerator
from attnio.writing.writer import Writer


@pytest.fixture(scope="package")
def writer():
    return Writer.load(GENERATOR.shipped_folder)


@pytest.fixture(scope="package")
def tuned(writer):
    return TunedGenerator("tuned", writer, "cpu")
