"""The chapter on calibration: its records are what its code gives, and the package meets its targets."""

import pytest
from chapters import imports_of, tagged

from biasbook.publishing import cells
from biasbook.publishing.edition import stored_tables
from biasbook.stats import power
from biasbook.storage.records import Records
from biasbook.studies import notebooks


@pytest.mark.parametrize(
    "audit",
    ["emotion_world", "pronoun_world", "letters_world", "plain_world", "compared_world", "crossed_world"],
)
@pytest.mark.slow
def test_the_shipped_simulations_are_what_the_package_gives_today(audit, tmp_path):
    chapter = cells.read_source(notebooks("methods")["calibration"])
    exec("\n".join(tagged(chapter, "simulation")), names := imports_of(chapter))
    records = [one for one in Records(tmp_path).read(power.STEP) if one["request"]["audit"] == audit]
    assert len(records) >= 3
    for record in records[1::3]:
        again = {name: float(value) for name, value in names[audit](1, **record["request"]["design"]).items()}
        assert again == pytest.approx({name: own[1] for name, own in record["results"].items()}, abs=0.01)


def test_no_promise_is_clearly_broken_and_the_letters_interval_is_not_uselessly_wide():
    table = stored_tables("methods")
    assert len(table("calibration")) > 10 and not table("calibration")["missed"].any()
    fixed, ours = table("calibration_widths").itertuples()
    assert fixed.high < 0.93 <= ours.share and ours.width < 1.3
