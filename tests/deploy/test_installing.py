"""What a clone holds, and what it installs."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.harness.waiting import missing

ROOT = Path(__file__).parents[2]


def run(program, *arguments, cwd):
    command = [shutil.which(program) or missing(f"{program} is not installed"), *arguments]
    return subprocess.run(command, cwd=cwd, check=True, capture_output=True, text=True).stdout


@pytest.mark.parametrize("target", ["play", "serve"])
def test_players_and_hosts_get_no_test_tools(target):
    commands = run("make", "--dry-run", "--always-make", target, cwd=ROOT)
    [lock] = re.findall(r" -r (\S+)", commands)
    packages = set(re.findall(r"(?m)^[\w-]+", (ROOT / lock).read_text("utf-8")))
    assert "pygame-ce" in packages
    assert not packages & {"cryptography", "mypy", "playwright", "pytest", "ruff"}


def test_a_clone_by_git_for_windows_has_no_carriage_returns(tmp_path):
    files = [".gitattributes", ".dockerignore", ".ci/run", "Dockerfile", "Makefile"]
    files += [f"deploy/{file.name}" for file in (ROOT / "deploy").iterdir() if file.is_file()]
    for name in files:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        shutil.copy(ROOT / name, tmp_path / name)
    run("git", "init", cwd=tmp_path)
    run("git", "add", *files, cwd=tmp_path)
    run("git", "-c", "core.autocrlf=true", "checkout-index", "-a", "--prefix=clone/", cwd=tmp_path)
    assert [name for name in files if b"\r" in (tmp_path / "clone" / name).read_bytes()] == []
