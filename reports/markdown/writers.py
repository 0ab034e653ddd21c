"""Markdown written out again from its parse, so that what was text in it stays text."""

import re
from collections.abc import Iterable
from functools import lru_cache
from textwrap import indent
from typing import TYPE_CHECKING
from urllib.parse import quote

from campaign.kernel.words import shortened
from reports.markdown.parser import escaped, parse

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode as Node


class PlainWriter:
    """Words without their marks. The other writers amend this one."""

    name, ending = "Plain text", "txt"
    _LINE_BREAK = "\n"

    def write(self, markdown: str) -> str:
        from markdown_it.tree import SyntaxTreeNode

        return self._blocks(SyntaxTreeNode(parse(markdown)).children)

    def picture(self, name: str, address: str) -> str:
        """With no `address`, its file goes beside the text."""
        return address or f"(Attach {name} here.)"

    def _blocks(self, nodes: Iterable["Node"], gap: str = "\n\n") -> str:
        return gap.join(map(self._node, nodes))

    def _node(self, node: "Node") -> str:
        match node.type:
            case "text":
                return self._text(node.content)
            case "code_inline" | "fence":
                return self._code(node)
            case "softbreak" | "hardbreak":
                return self._LINE_BREAK
            case "hr":
                return "* * *"
            case "bullet_list" | "ordered_list":
                items = [self._blocks(item.children, "\n") for item in node.children]
                first = int(node.attrs.get("start", 1)) if node.type == "ordered_list" else None
                return self._list(items, first)
            case "table":
                rows = (row for part in node.children for row in part.children)
                return self._table([[*map(self._node, row.children)] for row in rows])
            case "link":
                # A bracket in the address would end the link early.
                address = quote(str(node.attrs["href"]), safe="%/:?#@!$&*+,;=")
                return self._link(self._blocks(node.children, ""), address)
        gap = "\n\n" if node.type == "blockquote" else ""
        return self._marked(node, self._blocks(node.children, gap))

    def _text(self, text: str) -> str:
        return text

    def _code(self, node: "Node") -> str:
        return node.content.rstrip("\n")

    def _list(self, items: list[str], first: int | None) -> str:
        marks = ("- " if first is None else f"{first + n}. " for n in range(len(items)))
        return "\n".join(
            mark + indent(item, " " * len(mark)).lstrip()
            for mark, item in zip(marks, items, strict=True)
        )

    def _table(self, rows: list[list[str]]) -> str:
        return "\n".join(" | ".join(row) for row in rows)

    def _link(self, words: str, address: str) -> str:
        return words if words == address else f"{words} ({address})"

    def _marked(self, node: "Node", inside: str) -> str:
        return indent(inside, "> ", lambda _: True) if node.type == "blockquote" else inside


class MarkdownWriter(PlainWriter):
    name, ending = "Markdown", "md"
    _LINE_BREAK = "  \n"

    def picture(self, name: str, address: str) -> str:
        return f"![{escaped(name)}]({address or name})"

    def _text(self, text: str) -> str:
        return escaped(text)

    def _code(self, node: "Node") -> str:
        ticks = "`" * (1 + max(map(len, re.findall("`+", node.content)), default=0))
        if node.type == "fence":
            return f"``{ticks}\n{super()._code(node)}\n``{ticks}"
        return f"{ticks} {node.content} {ticks}" if ticks[1:] else f"`{node.content}`"

    def _table(self, rows: list[list[str]]) -> str:
        return "\n".join(f"| {' | '.join(r)} |" for r in (rows[0], ["-"] * len(rows[0]), *rows[1:]))

    def _link(self, words: str, address: str) -> str:
        return f"[{words}]({address})"

    def _marked(self, node: "Node", inside: str) -> str:
        if node.type == "heading":
            return f"{node.markup} {inside}"
        if node.type in ("em", "strong", "s"):
            return f"{node.markup}{inside}{node.markup}"
        return super()._marked(node, inside)


class BBCodeWriter(PlainWriter):
    name, ending = "BBCode", "txt"

    def picture(self, name: str, address: str) -> str:
        return f"[img]{address}[/img]" if address else super().picture(name, address)

    def _text(self, text: str) -> str:
        """BBCode has no way to escape a bracket that every forum knows."""
        return text.replace("[", "(").replace("]", ")")

    def _code(self, node: "Node") -> str:
        text = self._text(super()._code(node))
        return f"[code]{text}[/code]" if node.type == "fence" else text

    def _list(self, items: list[str], first: int | None) -> str:
        opening = "[list]" if first is None else "[list=1]"
        return "\n".join([opening, *(f"[*]{item}" for item in items), "[/list]"])

    def _link(self, words: str, address: str) -> str:
        return f"[url={address}]{words}[/url]"

    def _marked(self, node: "Node", inside: str) -> str:
        tag = {"em": "i", "strong": "b", "heading": "b", "s": "s", "blockquote": "quote"}
        return f"[{tag[node.type]}]{inside}[/{tag[node.type]}]" if node.type in tag else inside


FORUM_WRITERS = (BBCodeWriter(), MarkdownWriter())


@lru_cache(maxsize=256)
def excerpt(markdown: str, most: int = 200) -> str:
    """Its first words, on one line."""
    return shortened(" ".join(PlainWriter().write(markdown[: 5 * most]).split()), most)
