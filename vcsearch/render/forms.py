"""A page as HTML or Markdown. All escaping happens here."""

import base64
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

import jinja2

from hypothesis_classes import InputError

from ..pages.page import Code, Evidence, Page, Phrase, Section, class_facts, parts
from ..words import class_name, line

# Signs that Markdown or a common extension reads, and the starts of lists and of links.
_SIGNS = re.compile(r"[\\`*_\[\]<>|~$&#^@{}]|:(?=\S)|(?<=www)\.|^[-+=]|(?<=\d)[.)](?= )")


def as_html(page: Page, *, inline: bool = False) -> str:
    """A whole document, or a part for a notebook."""
    picture, why = None, ""
    if any(section.figure for section in page.sections):
        from .figures.choice import figure_of

        try:
            picture = _address("image/svg+xml", figure_of(page.subject).encoded("svg"))
        except InputError as fault:
            why = f"No picture: {fault}"
    file = page.attached and _address("application/json", page.attached[1].encode())
    template = _templates().get_template("part.html" if inline else "document.html")
    return template.render(
        page=_with_class(page), picture=picture, why=why, file=file, inline=inline
    )


def _address(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


def _with_class(page: Page) -> Page:
    if page.stated is None:
        return page
    sections = [Section("The class", facts=class_facts(page.stated)), *page.sections]
    return replace(page, sections=sections, about=class_name(page.stated))


@cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"line": line, "parts": parts}
    templates.tests["code"] = lambda part: isinstance(part, Code)
    templates.tests["evidence"] = lambda part: isinstance(part, Evidence)
    return templates


def as_markdown(page: Page) -> str:
    page = _with_class(page)
    blocks = [f"# {_marked(page.claim)}", _marked(Code(line(page.about, 300)))]
    blocks += [f"> **Warning:** {_marked(warning)}" for warning in page.warnings]
    for section in page.sections:
        if body := list(filter(None, _blocks(section))):
            blocks += [f"## {section.title}", *body]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _blocks(section: Section) -> Iterator[str]:
    yield from map(_marked, section.paragraphs)
    yield "\n".join(f"- **{title}:** {_marked(phrase)}" for title, phrase in section.facts)
    if section.rows:
        rule = "|" + "---|" * len(section.headings)
        yield "\n".join([_row(section.headings), rule, *map(_row, section.rows)])
    if section.command:
        yield f"    {line(section.command)}"


def _row(cells: Sequence[Phrase]) -> str:
    return "| " + " | ".join(_marked(cell, in_table=True) for cell in cells) + " |"


def _marked(phrase: Phrase, *, in_table: bool = False) -> str:
    words = []
    for part in parts(phrase):
        text = line(part).strip()
        # Readers differ on whether a bar in code ends a table's cell, so there it is not code.
        if isinstance(part, Code) and text and not ("`" in text or (in_table and "|" in text)):
            words.append(f"`{text}`")
        else:
            text = _SIGNS.sub(r"\\\g<0>", text)
            words.append(f"*({text})*" if isinstance(part, Evidence) else text)
    return " ".join(words)
