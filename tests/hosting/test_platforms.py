"""Windows and macOS, as far as they can be emulated anywhere."""

import ctypes
import re
import sqlite3
import sys
from contextlib import closing
from io import BytesIO, TextIOWrapper
from pathlib import PureWindowsPath
from types import SimpleNamespace

import pytest

from bot.main import main
from storage.database import _connect
from tests.catalogues import terminal_commands


@pytest.mark.skipif(sys.platform == "win32", reason="there it would be a real network path")
@pytest.mark.parametrize("name", [r"\\school\share\성적 100%\a#b.db", r"C:\Users\반장\exam.db"])
def test_sqlite_is_given_a_windows_path_as_it_is(own_home, name):
    """Elsewhere such a path is one odd file name, and only that very name opens the file."""
    (own_home / name).touch()
    with closing(_connect(PureWindowsPath(name))) as connection:
        connection.execute("CREATE TABLE marks (mark)")
    assert (own_home / name).stat().st_size > 0


def test_commits_ask_for_a_full_flush(store):
    assert store.server(1).catalogue.execute("PRAGMA fullfsync") == [(1,)]


async def test_a_log_that_a_backup_holds_is_scrubbed_afterwards(room):
    (student,) = await room.crowd([82])
    server = room.store.server(room.guild.id)
    (file,) = map(server.file, server.exams.values())
    row = file.execute("SELECT sealed FROM members")[0][0][:64]
    file.execute("PRAGMA busy_timeout=10")

    def is_on_disk():
        return any(row in path.read_bytes() for path in room.folder.iterdir() if "-shm" not in path.name)

    with closing(sqlite3.connect(file.path)) as backup:
        backup.executescript("BEGIN; SELECT * FROM members")
        assert "your score is deleted" in await student.run("withdraw")
        room.store.scrub_again()
        assert is_on_disk()
    room.store.scrub_again()
    assert not is_on_disk()


def piped(monkeypatch, *arguments):
    pipe = TextIOWrapper(BytesIO(), "cp949", write_through=True)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", pipe)
        patch.setattr(sys, "stderr", pipe)
        main(list(arguments))
    return pipe.buffer.getvalue().decode("cp949")


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize(
    "command",
    [
        "estimate 82 64 91 --score 82",
        "estimate 82 64 --score 70–80",
        "doctor",
        *(f"bayes {lesson} --explain" for lesson in ("test", "update", "dice", "simpson")),
    ],
)
def test_a_cp949_pipe_loses_no_sign(monkeypatch, capsys, command, language):
    main(arguments := [*command.split(), "--lang", language])
    whole, text = "".join(capsys.readouterr()), piped(monkeypatch, *arguments)
    assert text.count("?") == whole.count("?")
    assert all(span.replace("–", "-") in text for span in re.findall(r"\d+–\d+", whole))


@pytest.mark.parametrize(
    ("windows", "lang", "word"), [(0x412, "", "사용법"), (0x409, "", "Usage"), (0x412, "en_GB", "Usage")]
)
def test_windows_gives_its_display_language(monkeypatch, capsys, windows, lang, word):
    main(["bayes", "test"])  # imports everything while this still isn't Windows
    kernel = SimpleNamespace(GetUserDefaultUILanguage=lambda: windows)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr("bot.hosting.console.sys", SimpleNamespace(**vars(sys) | {"platform": "win32"}))
    monkeypatch.setenv("LANG", lang)
    capsys.readouterr()
    main(["--help"])
    assert capsys.readouterr().out.startswith(word)
    main(["bayes", "test"])
    assert bool(re.search("[가-힣]", capsys.readouterr().out)) == (word == "사용법")


@pytest.mark.parametrize("path", [path for path, _ in terminal_commands()], ids=" ".join)
def test_every_help_page_is_in_either_language(monkeypatch, capsys, path):
    monkeypatch.setenv("LANG", "ko_KR.UTF-8")
    assert main([*path, "--help"]) == 0
    korean = capsys.readouterr().out
    assert not re.search(r"Usage|Options|Commands|default:|(?<!-)\b(the|a|an|of)\b", korean)
    monkeypatch.setenv("LANG", "C")
    assert main([*path, "--help"]) == 0
    english = capsys.readouterr().out
    assert not re.search("[가-힣]", english)
    assert re.findall(r"^  (\S+)  ", english, re.M) == re.findall(r"^  (\S+)  ", korean, re.M)


def test_lang_chooses_the_language_of_help_too(capsys):
    assert main(["need", "--help", "--lang", "ko"]) == 0
    assert "목표 총점" in capsys.readouterr().out
    assert main(["--help", "--lang", "ko"]) == 0
    assert "명령어:" in capsys.readouterr().out
