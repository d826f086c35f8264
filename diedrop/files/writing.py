"""Plain values as YAML that a person would write."""

import sys
from typing import Any

import yaml

from diedrop.files.misreadings import split_items


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_str(self, data: str) -> yaml.ScalarNode:
        if data.isascii() and data.isdigit():
            return self.represent_scalar("tag:yaml.org,2002:int", data)
        style = '"' if data.startswith("#") or not data.isprintable() else None
        return self.represent_scalar("tag:yaml.org,2002:str", str(data), style)

    def represent_list(self, data: Any) -> yaml.SequenceNode:
        """An item is quoted if, left bare, it would be taken for half of one."""
        node = super().represent_list(data)
        texts = [item if isinstance(item, str) else "" for item in data]
        for place, _ in split_items(texts, [", "] * (len(texts) - 1)):
            node.value[place].style = '"'
        return node

    def represent_float(self, data: float) -> yaml.ScalarNode:
        return self.represent_int(int(data)) if data.is_integer() else super().represent_float(data)


_Dumper.add_representer(str, _Dumper.represent_str)
_Dumper.add_multi_representer(str, _Dumper.represent_str)
_Dumper.add_representer(list, _Dumper.represent_list)
_Dumper.add_representer(float, _Dumper.represent_float)


def inline(value: object) -> str:
    """On one line, and safe inside brackets."""
    if isinstance(value, str) and value.isascii() and value.isdigit():
        return value
    line = yaml.dump(
        (value,), Dumper=_Dumper, default_flow_style=True, allow_unicode=True, sort_keys=False, width=sys.maxsize
    )
    return line.strip()[1:-1]


def is_block_text(value: object) -> bool:
    """Text that ends its last line, as a layout does, is written under a `|`."""
    return isinstance(value, str) and value.endswith("\n")


def block_value(value: Any, indent: int) -> str:
    """What follows the colon of a key that is `indent` spaces in, up to and with its last line's end."""
    if is_block_text(value):
        return " |\n" + "".join(f"{' ' * (indent + 2)}{line}\n" for line in value.splitlines())
    if isinstance(value, dict) and any(isinstance(each, dict) or is_block_text(each) for each in value.values()):
        return "\n" + block(value, indent + 2)
    return f" {inline(value)}\n"


def block(entries: dict[str, Any], indent: int = 0) -> str:
    return "".join(f"{' ' * indent}{inline(key)}:{block_value(value, indent)}" for key, value in entries.items())
