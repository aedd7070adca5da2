import re
from pathlib import Path

import attnio
from api.cli import command
from attnio import Query, settings
from loaders.downloads import UPSTREAM

DOCS = Path(__file__).parents[2] / "docs"
MANUAL = "".join(file.read_text(encoding="utf-8") for file in sorted(DOCS.glob("*.md")))


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def commands(group, prefix="attnio"):
    for name, child in group.commands.items():
        if hasattr(child, "commands"):
            yield from commands(child, f"{prefix} {name}")
        else:
            yield f"{prefix} {name}", child


def flags(command):
    return {flag for param in command.params for flag in param.opts if flag.startswith("-")}


def flags_in(text):
    return set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", text))


def test_every_command_has_a_section_with_all_its_options():
    root = command()
    sections = re.findall(r"^###? ([^\n]+)\n(.*?)(?=^###? |\Z)", MANUAL, re.M | re.S)
    named = {name: text for heading, text in sections for name in heading.split(", ")}
    assert flags(root) <= flags_in(named["Settings"])
    everywhere = flags(root) | flags_in(named["Options of every change"])
    for name, child in commands(root):
        assert flags(child) - everywhere <= flags_in(named[name]), name


def test_every_environment_variable_is_documented():
    variables = re.findall(r'_variable\("(\w+)"\)', Path(settings.__file__).read_text())
    assert "ATTNIO_HOME" in variables
    variables += [f"ATTNIO_{name.upper()}_URL" for name in UPSTREAM]
    assert [name for name in variables if f"`{name}`" not in page("commands.md")] == []


def test_every_route_and_request_field_is_documented(client):
    paths = client.get("/openapi.json").json["paths"]
    routes = [f"{method.upper()} {path}" for path in paths for method in paths[path]]
    names = [*routes, *Query.model_fields]
    assert [name for name in names if not re.search(f"`{re.escape(name)}[`?]", MANUAL)] == []


def test_every_method_and_error_is_documented(starter):
    parts = (starter, starter.curation, starter.review, starter.feedback)
    methods = [f"{name}(" for part in parts for name in vars(type(part)) if name[0] != "_"]
    errors = [name for name in attnio.__all__ if name.endswith("Error")]
    assert [name for name in methods + errors if name not in MANUAL] == []


def test_the_first_python_example_runs(home, capsys):
    names = {}
    exec(re.search(r"```python\n(.*?)```", page("python.md"), re.S)[1], names)
    names["io"].close()
    assert "Steven Spielberg" in capsys.readouterr().out
