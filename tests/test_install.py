"""The built distribution does the main job away from the checkout, with the real model."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


@pytest.mark.model
def test_the_wheel_runs_the_example(tmp_path):
    def python(*arguments, **options):
        command = [sys.executable, *map(str, arguments)]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    python("-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT)
    [wheel] = tmp_path.glob("*.whl")
    python("-m", "pip", "install", "--no-deps", "--no-index", "--target", tmp_path / "site", wheel)
    installed = os.environ | {"PYTHONPATH": str(tmp_path / "site"), "CI": "true"}
    assert str(tmp_path) in python("-c", "import revlsp; print(revlsp.__file__)", env=installed)

    output = python(ROOT / "examples" / "two_authors.py", env=installed)
    assert "macro should → must (Ana" in output
    assert "macro negation added (Mia" in output
    assert "efect" not in output
