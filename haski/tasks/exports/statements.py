"""A task's statement for a page."""

import base64
import mimetypes

from markdown_it import MarkdownIt

from haski.tasks.exports.folders import Files


def statement_html(markdown: str, copy: Files) -> str:
    """HTML in it stays text. A picture is put into the page if the task has it, and else gives way to its words."""
    parser = MarkdownIt("js-default", {"maxNesting": 20})
    blocks = parser.parse(markdown)
    for token in (token for block in blocks for token in block.children or ()):
        if token.type == "link_open":
            token.attrs |= {"target": "_blank", "rel": "noreferrer"}
        elif token.type == "image" and isinstance(picture := copy.get(link := str(token.attrs["src"])), bytes):
            token.attrs["src"] = f"data:{mimetypes.guess_type(link)[0]};base64,{base64.b64encode(picture).decode()}"
        elif token.type == "image":
            token.type, token.children = "text", None
    html: str = parser.renderer.render(blocks, parser.options, {})
    return html
