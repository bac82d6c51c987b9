"""A rich message as the Markdown that the owner pasted. Clients send pasted or formatted text in that form."""

from typing import Any

Node = dict[str, Any]

SIGNS = {"code": "`", "bold": "**", "italic": "__", "strikethrough": "~~", "spoiler": "||"}


def only_code_block(blocks: list[Node]) -> str | None:
    """The code, if one code block is all that the message holds."""
    return _text(blocks[0]["text"]) if [block["type"] for block in blocks] == ["pre"] else None


def as_markdown(blocks: list[Node], gap: str = "\n\n") -> str:
    return gap.join(filter(None, map(_block, blocks)))


def _block(block: Node) -> str:
    text = _text(block.get("text") or block.get("expression") or block.get("summary") or block.get("caption"))
    match block["type"]:
        case "pre":
            return f"```{block.get('language', '')}\n{text}\n```"
        case "heading":
            return f"{'#' * block['size']} {text}"
        case "list":
            return "\n".join(map(_item, block["items"]))
        case "table":
            return "\n".join(_rows(block["cells"]))
        case "blockquote":
            return "> " + as_markdown(block["blocks"]).replace("\n", "\n> ")
        case "divider":
            return "---"
    return "\n\n".join(filter(None, (text, as_markdown(block.get("blocks", [])))))


def _item(item: Node) -> str:
    marker = f"{item['value']}. " if "value" in item else "- "
    box = ""
    if item.get("has_checkbox"):
        box = "[x] " if item.get("is_checked") else "[ ] "
    return marker + box + as_markdown(item["blocks"], "\n").replace("\n", "\n" + " " * len(marker))


def _rows(cells: list[list[Node]]) -> list[str]:
    rows = []
    for row in cells:
        rows.append("| " + " | ".join(_text(cell.get("text")) for cell in row) + " |")
        if len(rows) == 1:
            rows.append("|" + " --- |" * len(row))
    return rows


def _text(text: str | Node | list[Any] | None) -> str:
    if not isinstance(text, dict):
        return "".join(map(_text, text)) if isinstance(text, list) else text or ""
    inner = _text(text.get("text") or text.get("alternative_text") or text.get("expression"))
    if text.get("type") == "url" and text["url"].rstrip("/").partition("://")[2] not in inner:
        return f"[{inner}]({text['url']})"
    sign = SIGNS.get(text.get("type", ""), "")
    return sign + inner + sign
