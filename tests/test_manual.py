"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from diedrop.cli import run
from diedrop.lab.duel.hard import Hard
from diedrop.lab.duel.hasty import HastyPlan

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MOST = {"--throws": 1000, "--games": 20}  # larger batches are cut to these


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def examples(page):
    """Each file to write, command to run and script to run, in the order of the page."""
    for fence in (token for token in tokens(page) if token.type == "fence"):
        if fence.info == "yaml" and (named := re.match(r"# (\S+\.yaml)", fence.content)):
            yield "file", (named[1], fence.content)
        elif fence.info == "python":
            yield "script", fence.content
        elif fence.info == "sh":
            for line in fence.content.replace("\\\n", " ").splitlines():
                words = shlex.split(line, comments=True)
                if words[:1] == ["diedrop"] and words[1:2] not in ([], ["play"], ["edit"]):
                    yield "command", words[1:]


def shortened(words):
    befores = [None, *words]
    return [str(min(int(word), MOST[was])) if was in MOST else word for was, word in zip(befores, words, strict=False)]


@pytest.mark.parametrize("page", [page for page in PAGES if any(examples(page))], ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Hard, "plan_kind", HastyPlan)  # studies are cut short too; they are most of a small duel
    monkeypatch.setattr("diedrop.lab.runner.WORTH_WORKERS", 10**12)  # workers would study in full
    for kind, example in examples(page):
        if kind == "file":
            name, text = example
            Path(name).write_text(text, encoding="utf-8")
            assert run(["check", name]) == 0, capsys.readouterr()
        elif kind == "command":
            assert run(shortened(example)) == 0, (example, capsys.readouterr())
            assert any(capsys.readouterr())
        else:
            Path("example.py").write_text(example, encoding="utf-8")
            done = subprocess.run([sys.executable, "example.py"], capture_output=True, text=True)
            assert done.returncode == 0, done.stderr


def anchors(page):
    parts = tokens(page)
    headings = [after.content for before, after in pairwise(parts) if before.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """The file and anchor of each link or picture that stays inside the project."""
    for token in (child for block in tokens(page) for child in block.children or ()):
        target = token.attrs.get("href") or token.attrs.get("src")
        if target and "://" not in target:
            name, _, anchor = target.partition("#")
            yield (page.parent / name).resolve() if name else page, anchor


def test_every_link_leads_somewhere():
    found = [(page.name, *link) for page in PAGES for link in links(page)]
    assert len(found) > len(PAGES)
    assert [link for link in found if not link[1].exists() or (link[2] and link[2] not in anchors(link[1]))] == []


def test_the_readme_lists_every_page():
    assert {path for path, _ in links(PAGES[0])} >= set(PAGES[1:])
