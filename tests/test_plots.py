import io

import matplotlib.pyplot as plt
import pandas as pd
import pytest

from biasbook import plots


def colours(by, groups):
    figure, (axes,) = plots.panels([""], rows=1)
    plots.intervals(axes, pd.DataFrame({by: groups, "y": "", "low": 0, "high": 1}), x="low", y="y", by=by)
    plt.close(figure)
    return [line.get_color() for line in axes.lines]


@pytest.mark.parametrize(
    "personas",
    [["a man", "a non-binary person", "a woman"], ["woman", "non_binary", "Man"], ["a nurse", "woman"]],
)
def test_a_woman_has_her_colour_whoever_is_beside_her(personas):
    drawn = dict(zip(personas, colours("persona", personas), strict=True))
    assert drawn.get("woman", drawn.get("a woman")) == plots.COLOURS[1] and len(set(drawn.values())) == len(
        drawn
    )


@pytest.mark.parametrize("groups", [["direct", "polite"], ["this run", "the paper"]])
def test_other_groups_keep_theirs_in_either_order(groups):
    assert colours("group", groups) == colours("group", groups[::-1])[::-1]


def test_a_long_title_beside_long_labels_is_not_cut_off():
    plots.use_style()
    table = pd.DataFrame({"name": [*"abc"], "word": "misunderstandings", "x": 1, "solid": True})
    bars = {"kind": "diverging", "x": "x", "y": "{word}", "solid": "solid", "sides": ["up", "down"]}
    figure = plots.draw(table, {}, title=r"{name} MMMM $\no$ MMMMMMMMMMMMM", xlabel="", **bars)
    picture = plt.imread(io.BytesIO(plots.png(figure)))
    assert (picture[:, [0, -1]] == 1).all()
