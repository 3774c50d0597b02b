"""MDX: Markdown in which `import` and `export` start code, and indentation does not."""

from revlsp.prose.adapters import markdown
from revlsp.prose.marks import Block
from revlsp.settings import Settings


def blocks(text: str, settings: Settings) -> list[Block]:
    return markdown.blocks(text, settings, mdx=True)
