"""mypy checks each call against the list of screens. These check the list against the screens.

They read the source, as the modules import only in a browser.
"""

import ast

import pytest

from tests.project import ROOT

VIEWS = ROOT / "ui" / "browser"


def parsed(path):
    return ast.parse(path.read_text(encoding="utf-8"))


ENTRIES = {
    node.targets[0].attr: node.value
    for node in ast.walk(parsed(VIEWS / "navigator.py"))
    if isinstance(node, ast.Assign) and ast.unparse(node.value).startswith("Opener")
}


def argument_types(entry):
    return [ast.unparse(argument) for argument in entry.func.slice.elts]


def builder_of(entry):
    module, function = entry.args[1].value.split(":")
    return VIEWS / f"{module.replace('.', '/')}.py", function


def builders_in(path):
    return {
        node.name: node
        for node in parsed(path).body
        if isinstance(node, ast.FunctionDef) and node.name.startswith("build")
    }


@pytest.mark.parametrize("name", ENTRIES)
def test_an_entry_names_a_builder_that_takes_its_arguments(name):
    path, function = builder_of(ENTRIES[name])
    builder = builders_in(path)[function]
    given = ["App", *argument_types(ENTRIES[name])]
    taken = [ast.unparse(parameter.annotation) for parameter in builder.args.args]
    assert given == taken[: len(given)]
    assert len(given) >= len(taken) - len(builder.args.defaults)
    assert None not in builder.args.kw_defaults
    assert ast.unparse(builder.returns).endswith("Screen")


def test_every_screen_that_can_be_built_is_listed():
    screens = VIEWS.glob("*/**/*_screen.py")
    builders = {(path, function) for path in screens for function in builders_in(path)}
    assert builders == set(map(builder_of, ENTRIES.values()))


def test_the_public_addresses_lead_to_entries_that_need_no_arguments():
    opened = {}
    for entry in ENTRIES.values():
        for address in [*entry.args[2:], *(keyword.value for keyword in entry.keywords)]:
            opened.setdefault(address.value, entry)
    assert {"daily", "history", "settings", "statistics", "train"} <= set(opened)
    assert not any(map(argument_types, opened.values()))
