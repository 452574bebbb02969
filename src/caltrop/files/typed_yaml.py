"""YAML as people type it, into a typed value, and back.

Every scalar stays text until Pydantic converts it, so `no` and `1e3` are whatever the field says they are. In a union
of text and a number, text wins. PyYAML is imported late: `caltrop roll` has 0.4 s in all.
"""

from typing import TypeVar

from caltrop.files.nodes import Lines
from caltrop.files.text import MOST_TEXT, check_size, unfenced
from caltrop.files.typed import convert

__all__ = ["Lines", "dump", "load", "load_with_lines"]
T = TypeVar("T")


def load(text: str, source: str, kind: type[T]) -> T:
    return load_with_lines(text, source, kind)[0]


def load_with_lines(text: str, source: str, kind: type[T]) -> tuple[T, Lines]:
    """For later checks: `raise lines.fault(("sides", 0, "who"), "...")`, or `lines.of("sides", 0)`."""
    from caltrop.files.yaml_nodes import parse

    check_size(len(text), MOST_TEXT, source)
    lines = Lines(source)
    node = parse(unfenced(text), lines)
    if node.value is None:
        raise lines.on_line(1, "this is empty. Check that it is the right file, and that it was saved.")
    return convert(node, kind, lines), lines


def dump(data: object) -> str:
    """Takes plain data, as from `model_dump(mode="json")`. Keys keep their order."""
    import yaml

    class Dumper(yaml.SafeDumper):
        def ignore_aliases(self, data: object) -> bool:
            return True

        def represent_str(self, data: str) -> yaml.ScalarNode:
            return self.represent_scalar("tag:yaml.org,2002:str", data, style="|" if "\n" in data else None)

    Dumper.add_representer(str, Dumper.represent_str)
    flat = isinstance(data, dict) and not any(isinstance(value, dict | list | tuple) for value in data.values())
    style = False if flat else None  # Innermost lists and mappings go on one line, but never the whole file.
    return yaml.dump(data, Dumper=Dumper, sort_keys=False, allow_unicode=True, default_flow_style=style, width=120)
