import long_batch
import pytest


@pytest.fixture(scope="session")
def undisturbed(tmp_path_factory):
    """The long batch after one plain run. Not to be changed."""
    batch = long_batch.make(tmp_path_factory.mktemp("long batch"))
    batch.run(*long_batch.STAGES)
    return batch
