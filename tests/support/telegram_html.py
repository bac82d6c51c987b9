"""Telegram's HTML parse mode: what it refuses, and what it shows."""

import re
from typing import NamedTuple

_ENTITY_TYPES = {
    **dict.fromkeys(("b", "strong"), "bold"),
    **dict.fromkeys(("i", "em"), "italic"),
    **dict.fromkeys(("u", "ins"), "underline"),
    **dict.fromkeys(("s", "strike", "del"), "strikethrough"),
    **dict.fromkeys(("tg-spoiler", "span"), "spoiler"),
    "a": "text_link",
    "code": "code",
    "pre": "pre",
    "blockquote": "blockquote",
    "tg-emoji": "custom_emoji",
    "tg-time": "date_time",
}
_NAMED = {"lt": "<", "gt": ">", "amp": "&", "quot": '"'}
_REFERENCE = re.compile(r"&(?:(lt|gt|amp|quot)(?![A-Za-z])|#([0-9]{1,7})|#x([0-9A-Fa-f]{1,6}));?")
_TAG = re.compile(r"""<(?P<slash>/?)(?P<name>[^\s>]*)(?P<rest>(?:"[^"]*"|'[^']*'|[^>])*+)(?P<closed>>?)""")
_ATTRIBUTE = re.compile(r"""([\w-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S*)))?""")
_ALTERED = {code: " " for code in range(32) if code != 10} | dict.fromkeys([13, *range(0x2028, 0x202F)])


class BadHtml(ValueError):
    def __init__(self, reason):
        super().__init__(f"can't parse entities: {reason}")


class Span(NamedTuple):
    """A formatted stretch of the shown text, in code points."""

    type: str
    start: int
    end: int
    attributes: dict


class Shown(NamedTuple):
    text: str
    spans: list[Span]


def parse_html(html):
    """What the user would see. Raises `BadHtml` with Telegram's own description."""
    text, spans, open_tags, position = "", [], [], 0
    for tag in _TAG.finditer(html):
        text += _unescape(html[position : tag.start()]).translate(_ALTERED)
        position = tag.end()
        if tag["slash"]:
            _check_end_tag(tag, open_tags)
            name, start, attributes = open_tags.pop()
            spans.append(Span(_ENTITY_TYPES[name], start, len(text), attributes))
        else:
            open_tags.append((tag["name"].lower(), len(text), _check_start_tag(tag)))
    if open_tags:
        raise BadHtml(f'Can\'t find end tag corresponding to start tag "{open_tags[-1][0]}"')
    text += _unescape(html[position:]).translate(_ALTERED)
    return _trimmed(text, _with_languages(spans))


def parse_plain(text):
    return _trimmed(text.translate(_ALTERED), [])


def _check_start_tag(tag):
    name = tag["name"].lower()
    attributes = {key: _unescape("".join(value)) for key, *value in _ATTRIBUTE.findall(tag["rest"])}
    if name not in _ENTITY_TYPES and (tag["rest"] or tag["closed"]):
        raise BadHtml(f'Unsupported start tag "{name}" {_where(tag)}')
    if not tag["closed"]:
        raise BadHtml(f"Unclosed start tag {_where(tag)}")
    if name == "span" and attributes.get("class") != "tg-spoiler":
        raise BadHtml(f'Tag "span" must have class "tg-spoiler" {_where(tag)}')
    return attributes


def _check_end_tag(tag, open_tags):
    if not open_tags:
        raise BadHtml(f"Unexpected end tag {_where(tag)}")
    if tag["rest"].strip() or not tag["closed"]:
        raise BadHtml(f"Unclosed end tag {_where(tag)}")
    expected, found = open_tags[-1][0], tag["name"].lower()
    if found not in ("", expected):
        raise BadHtml(f'Unmatched end tag {_where(tag)}, expected "</{expected}>", found "</{found}>"')


def _where(tag):
    return f"at byte offset {len(tag.string[: tag.start()].encode())}"


def _unescape(text):
    def character(match):
        if match[1]:
            return _NAMED[match[1]]
        code = int(match[2]) if match[2] else int(match[3], 16)
        return chr(code) if 0 < code < 0x10FFFF else match[0]

    return _REFERENCE.sub(character, text)


def _with_languages(spans):
    """A `code` names the language of its `pre` only when both cover exactly the same text."""
    merged = []
    for span in spans:
        if span.type == "pre" and merged and merged[-1][:3] == ("code", span.start, span.end):
            language = merged.pop().attributes.get("class", "").partition("language-")[2]
            span = span._replace(attributes={"language": language} if language else {})
        merged.append(span)
    return merged


def _trimmed(text, spans):
    shown = text.strip(" \n")
    cut = len(text) - len(text.lstrip(" \n"))
    moved = (s._replace(start=max(s.start - cut, 0), end=min(s.end - cut, len(shown))) for s in spans)
    return Shown(shown, sorted((s for s in moved if s.start < s.end), key=lambda s: (s.start, -s.end)))
