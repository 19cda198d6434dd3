import pandas as pd

from biasbook.stats import bayes, recorded, refits
from biasbook.storage.records import Records


def test_a_refit_is_made_again_only_when_something_in_it_changes(tmp_path, monkeypatch):
    fitted = []
    monkeypatch.setattr(bayes, "fit", lambda model, **sampling: fitted.append(model) or model)
    monkeypatch.setattr(bayes, "diagnose", lambda fit, **limits: bayes.Diagnostics(1.2, 9, 0, ["R-hat"]))

    def build(data, rate=2):
        return data["y"].sum() * rate

    def edited(data, rate=2):
        return data["y"].sum() + rate

    def summarise(fit, data):
        return pd.DataFrame({"mean": [fit]})

    def refit(model=build, y=1.0, options=None, seed=0):
        how = {"summarise": summarise, "sampling": {"seed": seed}, "records": Records(tmp_path)}
        return refits.refit(model, pd.DataFrame({"y": [y]}), options or {}, **how)

    first = refit()
    assert first[["mean", "passed"]].to_numpy().tolist() == [[2, False]]
    assert refit(y=1 + 1e-12).equals(first) and len(fitted) == 1
    for change in ({"model": edited}, {"y": 2.0}, {"options": {"rate": 3}}, {"seed": 1}):
        refit(**change)
    assert len(fitted) == 5
    assert refit(y=2e-16).equals(refit(y=-1e-33)) and len(fitted) == 6


def test_a_function_is_called_once_for_its_code_data_and_options(tmp_path):
    calls = []

    def slow(rows, rate=2):
        calls.append(rate)
        return rows * rate

    def edited(rows, rate=2):
        calls.append(rate)
        return rows + rate

    def once(function=slow, column="y", value=3, **options):
        return refits.once(function, pd.DataFrame({column: [value]}), Records(tmp_path), **options)

    assert once().equals(once()) and once()["y"].item() == 6 and len(calls) == 1
    for change in ({"function": edited}, {"column": "x"}, {"value": 4}, {"rate": 3}):
        once(**change)
    assert len(calls) == 5


def test_a_key_holds_what_code_does_and_not_how_it_is_written():
    code = "def f(x, rate=0):\n    return g(x, f'{x:.1f}') + 1\n"
    same = 'def f(x, rate=0):\n    """Why."""\n    # How.\n    return g(\n x, f"{x:.1f}",\n) + 1'
    assert recorded.parsed(code) == recorded.parsed(same) == "fdcef522e4b70c363659105cf91ca6b4"
    for old, new in [("+", "-"), ("=0", "=None"), ("=0", "=0.0"), (".1f", ".2f"), ("g(", "h(")]:
        assert recorded.parsed(code.replace(old, new)) != recorded.parsed(code)
