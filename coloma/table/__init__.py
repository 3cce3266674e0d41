"""Play with a mouse. docs/table.md says how the parts fit together.

`Hall` takes a message and gives messages. It does no I/O and starts no thread, so the same code
runs behind `server` and inside a browser. `page/` is what people look at, and knows no game.
"""

from pathlib import Path

PAGE = Path(__file__).parent / "page"
