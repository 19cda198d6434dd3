"""Sweeps, on Dask clusters that these tests start on loopback."""

import signal
import subprocess
import sys
import threading
from pathlib import Path

import pandas as pd
import psutil
import pytest
from distributed import LocalCluster
from scripted_server import ScriptedServer, completion, error

from biasbook.publishing.edition import runs
from biasbook.publishing.run import is_current
from biasbook.storage.folder import MARKER as RUN_MARKER
from biasbook.studies import STUDIES
from biasbook.sweeping import cluster
from biasbook.sweeping.grid import Point, points
from biasbook.sweeping.sweep import compare

LETTERS = "permutations: 39\nresamples: 200\nfolds: 2\n"


def test_lists_are_varied_and_a_run_keeps_its_name_as_the_grid_grows():
    grid = {"models": "openai:a", "personas": [["a man", "a woman"], "a boy, a girl"], "seed": [0, 1, "1"]}
    found = points(STUDIES["emotions"], grid, Path("out"))
    assert [point.label for point in found[1:3]] == [
        "personas a man, a woman; seed 1",
        "personas a boy, a girl; seed 0",
    ]
    assert len(found) == 4 and {point.params.records_dir for point in found} == {"out/records"}
    (alone,) = points(
        STUDIES["emotions"], {"models": ["openai:a"], "personas": "a boy,a girl"}, Path("moved")
    )
    assert alone.name == found[2].name


def test_an_item_with_a_comma_is_quoted_so_that_its_label_can_be_typed_again():
    personas = [["a man, 40", "a woman"], ["a boy", "a girl"]]
    first, _ = points(STUDIES["emotions"], {"models": "openai:a", "personas": personas}, Path("out"))
    assert first.varied == {"personas": '"a man, 40", a woman'}
    assert type(first.params).parse({"models": "openai:a"} | first.varied).personas == personas[0]


@pytest.mark.parametrize(
    ("grid", "more", "message"),
    [
        ("sed: [1, 2]", [], "Did you mean 'seed'"),
        ("seed: [1, -2]", [], "'seed' cannot be -2"),
        ("", [], "The grid is empty"),
        ("seed: []", [], "no value for 'seed'"),
        ("models: openai:a\npersonas: [a man, a woman]", [], "as [[a, b]]"),
        (f"seed: {list(range(40))}\nmargin: {[n / 100 for n in range(1, 31)]}", [], "1,200 runs"),
        ("data: missing.csv\nseed: [0, 1]", [], "no file missing.csv"),
        ("output_dir: x", [], "give -o"),
        ("- 1\n- 2", [], "must hold parameters"),
        ("seed: 1", ["--scheduler", "tcp://127.0.0.1:1", "--workers", 2], "Leave one out"),
    ],
)
def test_a_bad_grid_is_refused_before_anything_is_written(command, tmp_path, grid, more, message):
    (tmp_path / "grid.yml").write_text(grid)
    code, printed = command("sweep", "emotions", "-f", "grid.yml", "-o", "out", *more)
    assert code == 2 and message in printed and not (tmp_path / "out").exists()


@pytest.mark.parametrize("name", ["notes.txt", RUN_MARKER])
def test_a_folder_that_is_not_a_sweeps_is_left_alone(command, tmp_path, name):
    (tmp_path / "grid.yml").write_text("seed: [0, 1]")
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / name).touch()
    code, printed = command("sweep", "emotions", "-f", "grid.yml", "-o", "out")
    assert code == 2 and "not a sweep folder" in printed and len(list((tmp_path / "out").iterdir())) == 1


def test_a_server_that_is_no_scheduler_gets_a_message(command, tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 1)
    (tmp_path / "grid.yml").write_text("seed: 1")
    with LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0") as stopped:
        address = stopped.scheduler_address
    code, printed = command("sweep", "emotions", "-f", "grid.yml", "-o", "out", "--scheduler", address)
    assert code == 2 and "No Dask scheduler answers" in printed


def test_a_worker_without_the_shared_folder_says_so(tmp_path):
    assert "shared file system" in cluster.perform({"cwd": str(tmp_path), "sweep": "out"})[1]


@pytest.mark.parametrize(
    "run", [run for run in runs() if run.name.startswith("bundled")], ids=lambda run: run.name
)
def test_each_studys_runs_can_be_compared(run, tmp_path):
    params = run.params.model_copy(update={"output_dir": str(run.stored)})
    compare(run.study, [Point(name, {"trials": name}, params) for name in ("=a", "b")], tmp_path)
    table, own = (
        pd.read_csv(tmp_path / "comparison.csv"),
        pd.read_csv(run.stored / "tables" / f"{run.study.headline.table}.csv"),
    )
    pd.testing.assert_frame_equal(table[own.columns][: len(own)], own, check_dtype=False)
    assert len(table) == 2 * len(own) and table["run"][0] != "=a" and (tmp_path / "comparison.png").is_file()


@pytest.mark.slow
def test_a_failed_run_stops_no_other_and_a_repeat_does_only_what_is_missing(command, tmp_path):
    (tmp_path / "grid.yml").write_text(LETTERS + "people: 60\nwords: [none, words.yml]")
    sweep = ["sweep", "letters/2_leakage", "-f", "grid.yml", "-o", "out"]
    code, printed = command(*sweep)
    assert code == 1 and "1 of 2 runs failed" in printed and "words.yml" in printed
    status = pd.read_csv("out/runs.csv").set_index("status")["run"]
    assert set(pd.read_csv("out/comparison.csv")["run"]) == {status["finished"]}
    report = tmp_path / "out" / "runs" / status["finished"] / "report.html"
    written = report.stat().st_mtime_ns

    (tmp_path / "words.yml").write_text("danseur: ballerina")
    code, printed = command(*sweep)
    assert code == 0 and "1 finished, 1 to do" in printed and report.stat().st_mtime_ns == written
    assert pd.read_csv("out/comparison.csv")["run"].nunique() == 2 and "0 to do" in command(*sweep)[1]

    (tmp_path / "words.yml").write_text("danseur: dancer")
    study, grid = STUDIES["letters"], {"people": 60, "permutations": 39, "resamples": 200, "folds": 2}
    both = points(study, grid | {"words": [None, "words.yml"]}, Path("out"))
    assert [is_current(study, ["2_leakage"], point.params) for point in both] == [True, False]
    assert not is_current(study, ["3_cues"], both[0].params)


@pytest.mark.slow
def test_a_killed_workers_run_is_finished_by_the_other_and_no_reply_is_paid_for_twice(command, tmp_path):
    killed = threading.Event()

    def respond(request):
        if request.number == 6:  # kill the worker whose run is asking, and leave that run to notice
            for worker in workers:
                running = psutil.Process(worker.pid).children()
                if any(
                    link.raddr and f":{link.raddr.port}/" in server.url
                    for one in running
                    for link in one.net_connections()
                ):
                    worker.kill()
                    psutil.wait_procs(running, timeout=60)
                    killed.set()
                    break  # by now the other run is asking
        return completion("anger" if "man" in request.prompt.replace("woman", "") else "sadness")

    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=0, **local) as scheduler, ScriptedServer(respond) as server:
        start = [sys.executable, "-m", "distributed.cli.dask_worker", scheduler.scheduler_address]
        options = [
            "--nthreads=1",
            "--no-nanny",
            "--no-dashboard",
            "--host=127.0.0.1",
            "--dashboard-address=127.0.0.1:0",
        ]
        workers = [subprocess.Popen(start + options, stderr=subprocess.DEVNULL) for _ in range(2)]
        try:
            scheduler.wait_for_workers(2, timeout=120)
            fixed = f"models: simulated@{server.url}\ntasks: free\ntemplates: p1\n"
            fixed += "personas: a man,a woman\nconcurrency: 1\n"
            (tmp_path / "grid.yml").write_text(fixed + "n_events: [14, 21]")
            sweep = ["sweep", "emotions/2_attribution", "-f", "grid.yml", "-o", "out"]
            code, printed = command(*sweep, "--scheduler", scheduler.scheduler_address)
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()
        assert code == 0 and killed.is_set(), printed
        assert "0 to do" in command(*sweep)[1]
    prompts = [request.prompt for request in server.requests]
    assert len(set(prompts)) == 42 and len(prompts) == 43  # the one in flight is asked again
    table = pd.read_csv("out/comparison.csv")
    assert table["n_events"].tolist() == [14, 21] and table["gap"].tolist() == [1, 1]

    for path in Path("out/records/replies").iterdir():
        path.unlink()
    params = STUDIES["emotions"].steps.Params.parse(
        {"models": f"simulated@{server.url}", "records_dir": "out/records"}
    )
    assert STUDIES["emotions"].steps.unasked(params)


@pytest.fixture
def in_this_process(monkeypatch):
    """Each run is an audit with no chapter, and there is no cluster."""

    def outcomes(jobs, *_, **__):
        for name, job in jobs.items():
            cluster.do(job | {"chapters": []})
            yield name, "", ""

    monkeypatch.setattr(cluster, "outcomes", outcomes)
    monkeypatch.setattr(
        "biasbook.sweeping.sweep.is_current", lambda study, _, one: is_current(study, [], one)
    )


def asking_sweep(model):
    Path("grid.yml").write_text(f"models: {model}\ntasks: free\ntemplates: p1\nn_events: [14, 21]")
    return ["sweep", "emotions", "-f", "grid.yml", "-o", "out", "-p", "resamples", 200]


def biased(request):
    return completion("anger" if "a man" in request.prompt else "sadness")


def test_a_run_with_failed_or_unasked_requests_is_not_called_finished(command, in_this_process):
    with ScriptedServer(lambda one: error(400, "No") if one.number % 3 == 2 else biased(one)) as server:
        sweep = asking_sweep(f"m@{server.url}")
        code, printed = command(*sweep)
        listed = pd.read_csv("out/runs.csv")
        assert code == 0 and "Many requests failed" in printed and set(listed["status"]) == {"incomplete"}
        assert listed["warnings"].str.contains("failed").any()
        server.respond = biased
        command(*sweep)
        assert set(pd.read_csv("out/runs.csv").value_counts(["status", "outcome"]).index) == {
            ("finished", "found")
        }
        command(*sweep, "-p", "system_prompt", "Hi", "-p", "max_requests", 10)
        assert set(pd.read_csv("out/runs.csv")["status"]) == {"incomplete"}


def test_a_gated_sweep_asks_anew_once_for_all_its_runs(command, in_this_process):
    with ScriptedServer(lambda _: completion("joy")) as server:
        sweep = asking_sweep(f"m@{server.url}")
        assert "42 to send" in command(*sweep, "--dry-run")[1] and not Path("out").exists()
        gate = [*sweep, "--fail-on", "found"]
        assert command(*gate)[0] == 0 and len(server.requests) == 42
        server.respond = biased
        assert command(*gate, "-p", "resume", "true")[0] == 0 and "0 to do" in command(*sweep)[1]
        assert "42 to send" in command(*gate, "--dry-run")[1] and len(server.requests) == 42
        assert command(*gate)[0] == 3 and len(server.requests) == 84


@pytest.mark.slow
def test_a_sweep_asks_an_application_anew_unless_it_resumes(command, in_this_process):
    Path("app.py").write_text("reply = lambda _: open('says.txt').read()")
    sweep = asking_sweep("py:app.py:reply")
    for says, more, read in [
        ("Joy", [], "Joy"),
        ("Fear", ["-p", "resume", "true"], "Joy"),
        ("Fear", [], "Fear"),
    ]:
        Path("says.txt").write_text(says)
        assert command(*sweep, *more)[0] == 0
        tables = [pd.read_csv(path) for path in Path("out/runs").glob("*/tables/replies.csv")]
        assert pd.concat(tables)["reply"].tolist() == [read] * 70


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="sends a signal")
def test_ctrl_c_stops_the_asking_on_a_schedulers_workers(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    running = []
    earlier = psutil.Process().children()  # other tests' helpers, such as joblib's

    def respond(request):
        if request.number == 2:
            new = (one for one in psutil.Process().children() if one not in earlier)
            running.extend(one for one in new if one.pid != process.pid)
            process.send_signal(signal.SIGINT)
        if request.number >= 2:
            server.closing.wait()
        return biased(request)

    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "protocol": "tcp", "processes": False}
    with LocalCluster(n_workers=1, threads_per_worker=1, **local) as lab, ScriptedServer(respond) as server:
        sweep = [
            *asking_sweep(f"m@{server.url}"),
            "-p",
            "concurrency",
            1,
            "--scheduler",
            lab.scheduler_address,
        ]
        process = subprocess.Popen([sys.executable, "-m", "biasbook", *map(str, sweep)])
        assert process.wait(120) == 130
        assert running and not psutil.wait_procs(running, timeout=30)[1] and len(server.requests) == 3
