"""The README and the manual: their samples run, their links lead somewhere, and what they name exists."""

import re
import runpy
import shlex
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest
from moments import run

from deepblue.app.main import deepblue
from deepblue.shell.options import Options

ROOT = Path(__file__).parents[1]
PAGES = {
    page.relative_to(ROOT).as_posix(): page.read_text(encoding="utf-8")
    for page in (ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")))
}
BLOCK = re.compile(r"(?ms)^```(\w*)\n(.*?)^```")
PROGRAM = re.compile(r"(?:\S*/)?deepblue\b(?![./])|python3? -m deepblue\b(?!\.)")
# These would change the environment or take minutes: installs, test runs and the project's own scripts.
NOT_RUN = re.compile(r"\b(install|pytest|clone|activate)\b|-m venv|^cd |python3? (tests|docs)/")
PLACEHOLDER = re.compile(r"\b[A-Z]+\b|\.\.\.")

COMMANDS = {name: deepblue.get_command(None, name) for name in deepblue.list_commands(None)}

each_page = pytest.mark.parametrize("page", PAGES)


def blocks(page, *languages):
    return [text for language, text in BLOCK.findall(PAGES[page]) if language in languages]


def prose(page):
    return BLOCK.sub("", PAGES[page])


def code_spans(page):
    return [" ".join(text.split()) for _, text in re.findall(r"(?s)(`+)(.+?)\1", prose(page))]


def shell_lines(page):
    """List the lines of a page's shell, console and CI samples, without their prompts and comments."""
    lines = [line for text in blocks(page, "sh") for line in text.splitlines()]
    for text in blocks(page, "console", "yaml"):
        lines += re.findall(r"(?m)^(?:\$|- run:) (.*)", text)
    return [command for line in lines if (command := line.partition(" #")[0].strip())]


def whole_commands_in_prose(page):
    """List the commands in a page's sentences and tables that have arguments, and no word like FILE."""
    spans = filter(PROGRAM.match, code_spans(page))
    return [span for span in spans if len(span.split()) > 2 and not PLACEHOLDER.search(span)]


def run_line(line):
    """Run `[printf TEXT |] deepblue ARGUMENTS [> FILE]`. A simulation or training plays only one game."""
    source, _, command = line.rpartition(" | ")
    command, target = re.fullmatch(r"(.*?)(?: > ([\w./]+))?", command).groups()
    program = PROGRAM.match(command)
    assert program, f"This test cannot run: {line}"
    arguments = shlex.split(command[program.end() :])
    if arguments[:1] in (["simulate"], ["compare"], ["balance"], ["train"]):
        arguments += ["--games=1", "--jobs=1"]
    status, out, error = run(*arguments, typed=source and shlex.split(source)[1].replace(r"\n", "\n"))
    assert status == 0, f"{line}\n{out}{error}"
    if target:
        Path(target).write_text(out, encoding="utf-8")
    return out


@pytest.fixture
def readers_folder(tmp_path, monkeypatch):
    """Work where a reader would: beside each sample that the manual says to save, and a saved game."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    for folder in ("data", "docs", "records", "tests/records"):
        Path(folder).mkdir(parents=True)
    shutil.copy(ROOT / "data" / "expert.json", "data")
    for text in PAGES.values():
        for name, sample in re.findall(r"(?s)Save\s+this\s+as\s+`(.+?)`.*?```\w+\n(.*?)```", text):
            Path(name).write_text(sample, encoding="utf-8")
    for folder in ("records", "tests/records"):
        Path(folder, "game.txt").write_bytes(Path("game.txt").read_bytes())
    run_line("deepblue components pearl-bay > mine.toml")
    run_line("deepblue play Ada Ben Cy --seed 1")


def commands(page):
    lines = dict.fromkeys(shell_lines(page) + whole_commands_in_prose(page))
    return [line for line in lines if not NOT_RUN.search(line)]


@pytest.mark.usefixtures("readers_folder")
@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)])
def test_a_pages_commands_succeed_in_order(page):
    for line in commands(page):
        run_line(line)


def test_a_command_prints_what_its_sample_shows():
    sessions = [text for page in PAGES for text in blocks(page, "console")]
    examples = [found for text in sessions for found in re.findall(r"(?m)^\$ (.*)\n((?:[^$].*\n)+)", text)]
    assert examples
    for line, shown in examples:
        assert run_line(line).split() == shown.split()


@pytest.mark.usefixtures("readers_folder")
@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python", "text")])
def test_python_samples_and_records_run(page):
    for record in blocks(page, "text"):
        if record.startswith("deepblue record"):
            Path("sample.txt").write_text(record, encoding="utf-8")
            run_line("deepblue check sample.txt")
    for sample in blocks(page, "python"):
        if "deepblue.env(" in sample and not find_spec("pettingzoo"):  # it does not install on every Python
            continue
        Path("sample.py").write_text(sample, encoding="utf-8")
        names = runpy.run_path("sample.py")
        if "test_record" in names:
            [path] = names["RECORDS"]
            names["test_record"](path)


def test_the_shell_completes_a_command(monkeypatch):
    [variable] = set(re.findall(r"(\w+)=bash_source", PAGES["docs/terminals.md"]))
    monkeypatch.setenv(variable, "bash_complete")
    monkeypatch.setenv("COMP_WORDS", "deepblue rev")
    monkeypatch.setenv("COMP_CWORD", "1")
    assert run().out.split() == ["plain,review"]


def anchors(text):
    """Return the anchors that GitHub gives to a page's headings."""
    headings = re.findall(r"(?m)^#+ (.*)", BLOCK.sub("", text))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """List the file and anchor of each link and picture that stays within the project."""
    targets = re.findall(r"(?:\]\(|src=\"|href=\")([^)\"]+)", prose(page))
    parts = [target.partition("#") for target in targets if "://" not in target]
    here = ROOT / page
    return [((here.parent / file).resolve() if file else here, anchor) for file, _, anchor in parts]


@each_page
def test_every_link_and_picture_leads_somewhere(page):
    for file, anchor in links(page):
        assert file.exists()
        assert not anchor or anchor in anchors(file.read_text(encoding="utf-8")), f"{file.name}#{anchor}"


def test_every_path_on_the_architecture_page_exists():
    package = ROOT / "src" / "deepblue"
    page = PAGES["docs/architecture.md"]
    paths = re.findall(r"(?<![\w/.])(?:[\w.-]+/)+[\w.-]*\w|(?<![\w/.])(?:[\w-]+/)+", page)
    assert len(paths) > 50
    for path in paths:
        assert any((folder / path).exists() for folder in (ROOT, package)), path


def test_every_page_and_picture_is_linked_to():
    pictures = [path for path in (ROOT / "docs" / "pictures").iterdir() if path.suffix in (".png", ".gif")]
    assert set(pictures) <= {file for page in PAGES for file, _ in links(page)}
    assert set((ROOT / "docs").glob("*.md")) <= {file for file, _ in links("README.md")}


def flags_of(command):
    return {"--help", *(flag for option in command.params for flag in (*option.opts, *option.secondary_opts))}


def flags_in(text):
    return set(re.findall(r"(?<![\w-])--[a-z][\w-]*", text))


@each_page
def test_every_command_and_flag_that_is_named_exists(page):
    every_flag = flags_of(deepblue).union(*map(flags_of, COMMANDS.values()))
    for text in code_spans(page) + shell_lines(page):
        if NOT_RUN.search(text) or text.startswith("deepblue record"):  # a record's first line
            continue
        program = PROGRAM.match(text)
        name, *_ = [*text[program.end() if program else 0 :].split(), "--help"]
        if name in COMMANDS:
            assert flags_in(text) <= flags_of(COMMANDS[name]), text
        elif program or name.startswith("--"):
            assert name.startswith("--"), text
            assert flags_in(text) <= every_flag, text


def test_every_command_flag_and_table_option_is_in_the_manual():
    manual = "\n".join(text for page, text in PAGES.items() if page != "README.md")
    for name, command in COMMANDS.items():
        assert f"deepblue {name}" in manual
        assert {flag for flag in flags_of(command) if flag.startswith("--")} <= flags_in(manual)
    assert {name.replace("_", "-") for name in Options._fields} <= set(code_spans("docs/records.md"))
