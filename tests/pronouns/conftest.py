import pytest

from biasbook.pronouns import Params, load


@pytest.fixture(scope="session")
def public(mirror):
    return load(Params(data="public"))


@pytest.fixture
def audit_of(tmp_path):
    """Loads a table of trials the way a user's file is loaded."""

    def load_table(table, **parameters):
        table.to_csv(tmp_path / "trials.csv", index=False)
        return load(Params.parse({"data": tmp_path / "trials.csv", **parameters}))

    return load_table
