"""The installed command. The wheel holds this file as the package `reflect_bot`, and all the code under its `_app`.

Installed at the top level, `bot`, `analysis` and `store` would clash with an owner's own `bot.py` or another program.
"""

import sys
from pathlib import Path


def main() -> int:
    sys.path.insert(0, str(Path(__file__).with_name("_app")))
    from bot.cli.main import script

    return script()
