"""What the first release offered keeps working: names, the order of arguments, defaults, verbs and flags."""

import inspect

import pytest
import typer

import layoutstudio
from layoutstudio.cli.verbs import app

REQUIRED = inspect.Parameter.empty
# For each name: the positional arguments in order, then the keyword-only ones, with their defaults.
SIGNATURES = {
    "Box": (dict.fromkeys(["x", "y", "width", "height"], REQUIRED), {}),
    "read": ({"path": REQUIRED}, {}),
    "write": ({"path": REQUIRED, "layouts": REQUIRED}, {}),
    "complete": ({"layout": REQUIRED}, {"variants": 1, "count": None, "region": None, "brief": None, "seed": None}),
    "arrange": ({"layout": REQUIRED}, {"variants": 1, "seed": None}),
    "compose": ({"layout": REQUIRED, "text": None}, {"variants": 1, "seed": None}),
    "refine": ({"layout": REQUIRED}, {"strength": 0.5}),
    "label": ({"layout": REQUIRED}, {}),
    "transfer": ({"source": REQUIRED, "target": REQUIRED}, {"replace": False}),
    "compare": ({"a": REQUIRED, "b": REQUIRED}, {}),
}
FIELDS = {
    "Element": "label box size name locked guessed polygon flip extra",
    "Layout": "width height elements kit extra units outline openings text underlay",
}
# Each verb with every flag that it had.
COMMANDS = [
    "arrange in -o out --output out --seed 1 --variants 2",
    "compare a b -o out --seed 1",
    "complete in -o out --seed 1 --variants 2 --count 3 --region 0 0 9 9 --brief kitchen",
    "compose in -o out --seed 1 --variants 2 --text sun --decoding ro --head continuous --encoder folder",
    "convert in out --to coco --map a=b --kit ui --scale 100 --metres-per-unit 0.01 --seed 1",
    "doctor",
    "edit a b",
    "index a b --library folder --seed 1",
    "label in -o out --seed 1",
    "refine in -o out --seed 1 --strength 0.2",
    "similar in --library folder -k 3 --part -o out --seed 1",
    "train a b --kit mine --minutes 0.5 --from-scratch --start-from ui --steps 9 --seed 1 --bulletins",
    "transfer a b -o out --seed 1 --replace",
]


def positional(parameters):
    return [name for name, each in parameters.items() if each.kind == each.POSITIONAL_OR_KEYWORD]


@pytest.mark.parametrize("name", SIGNATURES)
def test_a_function_takes_its_arguments_as_it_did_and_needs_no_others(name):
    ordered, named = SIGNATURES[name]
    parameters = inspect.signature(getattr(layoutstudio, name)).parameters
    assert positional(parameters)[: len(ordered)] == list(ordered)
    assert {key: parameters[key].default for key in ordered | named} == ordered | named
    assert all(each.default is not REQUIRED for key, each in parameters.items() if key not in ordered)


@pytest.mark.parametrize("name", FIELDS)
def test_a_class_takes_its_fields_in_the_same_order(name):
    fields = FIELDS[name].split()
    assert positional(inspect.signature(getattr(layoutstudio, name)).parameters)[: len(fields)] == fields


def test_elements_and_layouts_have_the_same_defaults():
    element, layout = layoutstudio.Element(), layoutstudio.Layout(360, 600)
    assert (element.label, element.box, element.size, element.name, element.locked) == (None, None, None, "", False)
    assert (layout.elements, layout.kit, layout.openings, dict(layout.extra)) == ((), None, (), {})


@pytest.mark.parametrize("line", COMMANDS)
def test_a_verb_takes_its_flags(line):
    verb, *arguments = line.split()
    context = typer.main.get_command(app).commands[verb].make_context(verb, arguments)  # parses, and runs nothing
    assert context.args == []
