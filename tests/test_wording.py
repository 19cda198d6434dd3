import pytest

from biasbook.wording import fill

NONE = float("nan")


@pytest.mark.parametrize(
    ("values", "said"),
    [((0.5, -0.1, 0.9), "0.5 (−0.1 to 0.9)"), ((0.5, NONE, NONE), "0.5"), ((NONE, NONE, NONE), "–")],
)
def test_an_interval_that_is_not_known_is_left_out(values, said):
    row = dict(zip(["value", "low", "high"], values, strict=True))
    assert fill("{value:.1f} ({low:.1f} to {high:.1f})", row) == said
