"""YAML into nodes. It reads the parser's events, so a limit stops it before anything large or deep is built."""

import re
from typing import Any

import yaml

from caltrop.files.nodes import Lines, Node
from caltrop.names import quoted

MOST_DEPTH = 32
MOST_VALUES = 200_000
BLANKS = {"", "~", "null", "Null", "NULL"}
MERGE = "<<"
TOO_DEEP = f"this is nested more than {MOST_DEPTH} deep. Check the brackets."
LONG = 50  # An alias of a long text counts as a value for each so many characters.


def parse(text: str, lines: Lines) -> Node:
    if tabbed := re.search(r"^ *\t[ \t]*[^\s#]", text, re.MULTILINE) if text.lstrip()[:1] not in "{[" else None:
        raise lines.on_line(text.count("\n", 0, tabbed.start()) + 1, "this is indented with a tab. Use spaces.")
    try:
        return _Builder(text.replace("\xa0", " "), lines).document()
    except yaml.MarkedYAMLError as error:
        if "nesting" in str(error.problem):  # The parser looks ahead, and can meet its own limit before ours.
            raise lines.on_line(error.problem_mark.line + 1 if error.problem_mark else 1, TOO_DEEP) from None
        # An unclosed quote or bracket is found late, so point at where it opened.
        opened = error.context_mark if re.search("flow|scanning", error.context or "") else None
        mark = opened or error.problem_mark
        raise lines.on_line(
            mark.line + 1 if mark else 1,
            f"this is not YAML ({error.problem}). Check the indents and brackets, "
            "put a space after each key's colon, and put quotes around text that has a colon in it.",
        ) from None
    except (yaml.YAMLError, UnicodeError):
        odd = re.search(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]", text)
        line = text.count("\n", 0, odd.start() if odd else 0) + 1
        raise lines.on_line(line, "there is a control character here. Delete it.") from None


class _Builder:
    def __init__(self, text: str, lines: Lines) -> None:
        self.parser: Any = yaml.CBaseLoader(text)
        self.lines, self.values = lines, 0
        self.anchors: dict[str, Node] = {}

    def document(self) -> Node:
        found = Node(None, 1)
        while not isinstance(event := self.parser.get_event(), yaml.StreamEndEvent):
            if isinstance(event, yaml.NodeEvent) and (node := self.node(event, 0)).value is not None:
                if found.value is not None:
                    raise self.lines.on_line(node.line, "a second document starts here. Delete the '---' above it.")
                found = node
        return found

    def node(self, event: Any, depth: int) -> Node:
        line = event.start_mark.line + 1
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise self.lines.on_line(line, f"no anchor above is called {quoted(event.anchor)}. Check its name.")
            node = self.anchors[event.anchor]
            self.count(node.size, depth + node.depth, line)
            return node
        self.count(1, depth, line)
        if event.tag not in (None, "tag:yaml.org,2002:str"):
            raise self.lines.on_line(line, f"the tag {quoted(event.tag)} is not read. Delete it, or quote the text.")
        if isinstance(event, yaml.ScalarEvent):
            node = Node(None if event.value in BLANKS and not event.style else event.value, line)
            node = node._replace(size=1 + len(event.value) // LONG)
            self.count(node.size - 1, depth, line)
        else:
            before, items = self.values, []
            while not isinstance(inner := self.parser.get_event(), yaml.CollectionEndEvent):
                items.append(self.node(inner, depth + 1))
            value = items if isinstance(event, yaml.SequenceStartEvent) else self.mapping(items)
            node = Node(value, line, self.values - before + 1, 1 + max((item.depth for item in items), default=0))
        if event.anchor:
            self.anchors[event.anchor] = node
        return node

    def count(self, values: int, depth: int, line: int) -> None:
        self.values += values
        if depth > MOST_DEPTH:
            raise self.lines.on_line(line, TOO_DEEP)
        if self.values > MOST_VALUES:
            raise self.lines.on_line(line, f"there are over {MOST_VALUES:,} values, counting aliases. Use fewer.")

    def mapping(self, items: list[Node]) -> dict[str, Node]:
        found: dict[str, Node] = {}
        for key, value in zip(items[::2], items[1::2], strict=True):
            if not isinstance(key.value, str):
                raise self.lines.on_line(key.line, "a key must be plain text. Put a name before the colon.")
            if key.value in found:
                first = found[key.value].line
                raise self.lines.on_line(key.line, f"{quoted(key.value)} is also on line {first}. Keep one of them.")
            found[key.value] = value._replace(line=key.line)
        if MERGE in found and not isinstance(found[MERGE].value, str):
            merged = found.pop(MERGE)
            for base in merged.value if isinstance(merged.value, list) else [merged]:
                if not isinstance(base.value, dict):
                    raise self.lines.on_line(merged.line, "only a mapping can be merged. Give its alias after '<<:'.")
                for name, value in base.value.items():
                    found.setdefault(name, value)
        return found
