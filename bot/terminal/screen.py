"""Prints cards and messages: in colour on a terminal, and as plain text into a pipe."""

import getpass
import io
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import orjson

from analysis.run.options import Progress
from bot.cards.diff import readable
from bot.words.blocks import Block, Style
from bot.words.catalogue import CODE, Catalogue, plain
from store.text.clean import visible

_DIFF_COLOURS = {"+": "green", "-": "red"}


def tell(*lines: str, error: bool = False) -> None:
    for line in lines:
        print(visible(plain(line)), file=sys.stderr if error else sys.stdout, flush=True)


def print_json(value: object) -> None:
    """JSON is UTF-8, whatever the terminal's encoding."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    print(orjson.dumps(value, option=orjson.OPT_INDENT_2).decode())


def read_line(prompt: str, *, hidden: bool = False) -> str:
    """Read a line. Ctrl-C raises KeyboardInterrupt at once, where asyncio would wait for the line."""
    deferring = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        return (getpass.getpass if hidden and sys.stdin.isatty() else input)(prompt)
    finally:
        signal.signal(signal.SIGINT, deferring)


def print_blocks(blocks: list[Block]) -> None:
    for block in blocks:
        if block.spaced:
            print()
        if sys.stdout.isatty():
            _print_in_colour(block)
        elif block.style in (Style.HEADING, Style.TEXT):
            tell(block.text)
        else:
            tell(visible(readable(block.text) if block.style is Style.DIFF else block.text))


@contextmanager
def progress_bar(say: Catalogue) -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield lambda *_: None
        return
    from rich import progress
    from rich.console import Console

    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeElapsedColumn(),
    )
    with progress.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(say("progress-starting"), total=None)
        yield lambda step, done, total: bar.update(
            task, description=plain(say.phrase(step)), completed=done, total=total
        )


def _print_in_colour(block: Block) -> None:
    from rich.console import Console
    from rich.text import Text

    if block.style is Style.DIFF:
        lines = visible(readable(block.text)).split("\n")
        text = Text("\n").join(Text(line, _DIFF_COLOURS.get(line[:1], "dim")) for line in lines)
    elif block.style is Style.VERBATIM:
        text = Text(visible(block.text), "dim")
    else:
        runs = [(visible(run), "cyan" if index % 2 else "") for index, run in enumerate(block.text.split(CODE))]
        text = Text.assemble(*runs, style="bold" if block.style is Style.HEADING else "")
    Console(highlight=False).print(text)
