import hashlib

import pytest
from scripted_server import Response, ScriptedServer, in_turn

from biasbook.errors import DataUnavailable, UserError
from biasbook.storage import downloads
from biasbook.storage.downloads import PublicFile, fetch

TEXT = "event\n" + "something happened\n" * 500
FILE = PublicFile("owner/repo/abc/data/a file.csv", hashlib.sha256(TEXT.encode()).hexdigest())
WHOLE = Response(200, TEXT)
CUT_OFF = Response(200, headers={"Content-Length": str(len(TEXT))}, chunks=[TEXT[:100].encode()])


@pytest.fixture
def upstream(tmp_path, monkeypatch):
    """A loopback server in GitHub's place, with an empty cache and no mirror."""
    with ScriptedServer(in_turn(WHOLE)) as server:
        monkeypatch.setattr(downloads, "UPSTREAM", server.origin)
        monkeypatch.setenv("BIASBOOK_CACHE", str(tmp_path / "cache"))
        monkeypatch.delenv("BIASBOOK_OFFLINE")
        monkeypatch.delenv("BIASBOOK_MIRROR", raising=False)
        yield server


def cached_files(tmp_path):
    return [path for path in (tmp_path / "cache").rglob("*") if path.is_file()]


def folder_mirror(tmp_path, monkeypatch, text):
    (tmp_path / FILE.path).parent.mkdir(parents=True)
    (tmp_path / FILE.path).write_bytes(text.encode())
    monkeypatch.setenv("BIASBOOK_MIRROR", str(tmp_path))


def test_a_file_is_downloaded_once(upstream):
    assert fetch(FILE).read_text() == fetch(FILE).read_text() == TEXT
    assert [request.path for request in upstream.requests] == ["/owner/repo/abc/data/a%20file.csv"]


def test_a_cut_off_download_leaves_nothing_and_the_next_one_works(upstream, tmp_path):
    upstream.respond = in_turn(CUT_OFF, WHOLE)
    with pytest.raises(DataUnavailable, match="broke off"):
        fetch(FILE)
    assert cached_files(tmp_path) == []
    assert fetch(FILE).read_text() == TEXT


def test_a_damaged_cache_heals(upstream):
    fetch(FILE).write_text("damaged")
    assert fetch(FILE).read_text() == TEXT


def test_a_folder_mirror_comes_first(upstream, tmp_path, monkeypatch):
    folder_mirror(tmp_path, monkeypatch, TEXT)
    assert fetch(FILE).read_text() == TEXT and upstream.requests == []


@pytest.mark.parametrize(("answer", "asked_upstream"), [(WHOLE, 0), (Response(404), 1)])
def test_a_mirror_may_be_a_url_and_may_lack_the_file(upstream, monkeypatch, answer, asked_upstream):
    with ScriptedServer(in_turn(answer)) as mirror:
        monkeypatch.setenv("BIASBOOK_MIRROR", mirror.origin + "/")
        assert fetch(FILE).read_text() == TEXT
    assert (len(mirror.requests), len(upstream.requests)) == (1, asked_upstream)


def test_a_bad_checksum_is_an_error_and_not_mere_absence(upstream, tmp_path, monkeypatch):
    folder_mirror(tmp_path, monkeypatch, TEXT + "altered")
    with pytest.raises(UserError, match="checksum") as raised:
        fetch(FILE)
    assert not isinstance(raised.value, DataUnavailable) and cached_files(tmp_path) == []


def test_offline_nothing_is_sent(upstream, monkeypatch):
    monkeypatch.setenv("BIASBOOK_OFFLINE", "1")
    with pytest.raises(DataUnavailable, match="BIASBOOK_MIRROR"):
        fetch(FILE)
    assert upstream.requests == []
