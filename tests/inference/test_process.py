"""The model process's life: who starts it, who can reach it, and when it ends."""

import os
import pickle
import shutil
import stat
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from revlsp.errors import RevlspError
from revlsp.inference import folders, identity, launch, wire
from revlsp.inference.client import ModelClient
from revlsp.inference.models import Status, Unanswered
from revlsp_models.process import log
from tests.inference.waiting import has_ended, until

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs Unix sockets")

CLIENT = """
import sys
from revlsp.inference.client import ModelClient
items = [{"n": n} for n in range(int(sys.argv[1]), int(sys.argv[2]))]
print(sum(answer["twice"] for answer in ModelClient().session().ask("echo", items)))
"""


def ask(n, client=None):
    return (client or ModelClient()).session().ask("echo", [{"n": n}])[0]


def start_client(first, last):
    command = [sys.executable, "-c", CLIENT, str(first), str(last)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)


def test_windows_share_a_process_that_starts_at_the_first_question_and_ends_when_idle(
    process, monkeypatch
):
    monkeypatch.setenv("REVLSP_IDLE_SECONDS", "1.5")
    windows = [ModelClient() for _ in range(3)]
    for window in windows:
        assert window.session().ask("echo", []) == []
        assert window.status() == Status("stopped")
    assert process.started() == []

    assert [ask(n, window)["twice"] for n, window in enumerate(windows)] == [0, 2, 4]
    assert windows[0].status().answered == {"echo": 3}
    [pid] = process.started()

    # Neither the open windows nor their status requests keep it alive, and it leaves no zombie.
    until(lambda: windows[0].status().state == "stopped" and not psutil.pid_exists(pid))
    assert ask(3, windows[0]) == {"twice": 6}


def test_eight_clients_at_once_start_one_process(process):
    clients = [start_client(n, n + 1) for n in range(8)]
    assert [int(client.communicate()[0]) for client in clients] == list(range(0, 16, 2))
    assert len(process.started()) == 1


def test_in_ci_it_ends_with_its_client_but_not_between_two_questions(process, monkeypatch):
    monkeypatch.setenv("CI", "true")
    monkeypatch.setenv("REVLSP_IDLE_SECONDS", "600")
    process.script("echo", "answer = lambda item: {'twice': 2 * item['n']}")
    client = ModelClient()
    ask(1, client)
    assert start_client(5, 6).communicate()[0] == "10\n"
    with pytest.raises(psutil.TimeoutExpired):
        psutil.Process(process.started()[0]).wait(0.6)
    assert ask(2, client) == {"twice": 4}

    client.close()
    [pid] = process.started()
    until(lambda: has_ended(pid))


def test_a_killed_editor_leaves_no_process_even_with_a_stuck_model(process, monkeypatch):
    monkeypatch.setenv("REVLSP_IDLE_SECONDS", "0.1")
    process.script("echo", "def answer(item): wait_for('never')")
    editor = start_client(0, 100)
    until(lambda: process.asked("echo"))
    editor.kill()
    editor.communicate()
    until(lambda: has_ended(process.started()[0]))


def test_a_process_killed_in_mid_batch_is_replaced_and_no_answer_is_lost(process, background):
    process.script(
        "echo",
        """
        def answer(item):
            if item["n"] == 30:
                wait_for("killed")
            return {"twice": 2 * item["n"]}
        """,
    )
    items = [{"n": n} for n in range(10, 60)]
    asking = background(ModelClient().session().ask, "echo", items)
    until(lambda: {"n": 30} in process.asked("echo"))
    psutil.Process(process.started()[0]).kill()
    process.release("killed")

    assert asking.result() == [{"twice": 2 * n} for n in range(10, 60)]
    assert len(process.started()) == 2
    assert process.asked("echo").count({"n": 10}) == 1


def test_a_model_that_keeps_dying_is_reported_and_tried_again_in_the_next_session(process):
    process.script(
        "echo", "answer = lambda item: item if (FOLDER / 'ok').exists() else os._exit(9)"
    )
    client = ModelClient()
    session = client.session()
    [failure] = session.ask("echo", [{"n": 1}])
    assert "keeps dying" in failure.reason
    assert len(process.started()) > 1
    assert session.ask("echo", [{"n": 2}]) == [failure]
    assert {"n": 2} not in process.asked("echo")

    process.release("ok")
    assert ask(1, client) == {"n": 1}


def test_stray_output_goes_to_a_bounded_log_and_errors_leave_no_text_there(process, capfd):
    process.script(
        "echo",
        f"""
        def answer(item):
            if item["n"] == "flood":
                os.write(2, b"x" * {2 * log.LARGEST_BYTES})
                return {{}}
            os.write(1, b"Loading 40%")
            return {{"number": int(item["n"])}}
        """,
    )
    log_file = process.cache / "model-process.log"
    assert isinstance(ask("Our merger is secret."), Unanswered)
    assert ask("7") == {"number": 7}
    logged = log_file.read_text()
    assert "Loading 40%" in logged
    assert "ValueError" in logged
    assert "merger" not in logged

    ask("flood")
    until(lambda: log_file.stat().st_size < log.LARGEST_BYTES)
    assert capfd.readouterr() == ("", "")


def test_it_reads_no_input_and_imports_nothing_from_the_repository(process, tmp_path, monkeypatch):
    clone = tmp_path / "clone"
    clone.mkdir()
    for module in ("psutil", "revlsp_models"):
        (clone / f"{module}.py").write_text("raise SystemExit('the clone ran')")
    monkeypatch.chdir(clone)
    monkeypatch.setenv("PYTHONPATH", f"{process.folder}{os.pathsep}.")
    process.script("echo", "answer = lambda item: {'null': os.path.samefile(0, os.devnull)}")
    assert ask(1) == {"null": True}


@posix_only
def test_only_the_owner_can_reach_the_socket_and_the_cache(process):
    ask(1)
    socket = Path(wire.address(identity.process_name()))
    assert stat.S_ISSOCK(socket.stat().st_mode)
    for path in (socket, socket.parent, process.cache, *process.cache.rglob("*")):
        assert path.stat().st_mode & 0o077 == 0, path
    assert psutil.Process(process.started()[0]).net_connections("inet") == []
    assert os.getsid(process.started()[0]) != os.getsid(0)


@posix_only
def test_long_folder_names_do_not_lengthen_the_socket_path(process, tmp_path, monkeypatch):
    deep = tmp_path / ("long" * 40)
    for variable in ("XDG_CACHE_HOME", "XDG_RUNTIME_DIR", "TMPDIR"):
        monkeypatch.setenv(variable, str(deep))
    assert ask(1) == {"twice": 2}
    assert len(wire.address(identity.process_name())) < 104


@posix_only
def test_a_socket_folder_of_another_user_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "getuid", lambda: tmp_path.stat().st_uid + 1)
    with pytest.raises(PermissionError, match="another user"):
        folders.make_private(tmp_path)


def test_a_pickle_on_the_wire_is_not_loaded(process, tmp_path):
    class MakesFolder:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "unpickled"),)

    ask(1)
    channel = wire.connect(identity.process_name())
    channel.send(pickle.dumps(MakesFolder()))
    with pytest.raises(ConnectionError):
        channel.receive()
    assert not (tmp_path / "unpickled").exists()
    assert ask(2) == {"twice": 4}
    assert len(process.started()) == 1


def test_an_upgrade_replaces_the_process_and_its_answers(process, tmp_path, monkeypatch):
    installed = tmp_path / "site" / "revlsp_models"
    skipped = shutil.ignore_patterns("weights", "__pycache__")
    shutil.copytree(identity._package_folder(), installed, ignore=skipped)
    monkeypatch.setenv("PYTHONPATH", str(installed.parent), prepend=os.pathsep)
    monkeypatch.setattr(identity, "_package_folder", lambda: str(installed.resolve()))
    weights = installed / "weights" / "echo"
    weights.mkdir(parents=True)
    (weights / "head").write_text("old")
    process.script("echo", "answer = lambda _: {'by': (host.weights('echo') / 'head').read_text()}")
    client = ModelClient()
    assert ask(1, client) == {"by": "old"}

    (weights / "head").write_text("newer")
    assert ask(1, client) == {"by": "newer"}
    old, _ = process.started()
    until(lambda: has_ended(old))
    process.kill()


def test_a_client_older_than_the_installed_process_is_told_to_restart(process, monkeypatch):
    monkeypatch.setattr(launch, "WIRE_VERSION", "0")
    assert "Restart it, or your editor" in ask(1).reason


def test_a_bad_idle_time_is_named(process, monkeypatch):
    monkeypatch.setenv("REVLSP_IDLE_SECONDS", "soon")
    with pytest.raises(RevlspError, match="REVLSP_IDLE_SECONDS is 'soon'"):
        ModelClient().fetch(["echo"])
