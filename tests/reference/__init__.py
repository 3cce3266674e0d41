"""Generated games, and a slow, plain interpreter that shares no code with the package.

| Module | Job |
|---|---|
| `generator` | `generated_game(seed)`: a valid game's document, which `written_game` saves |
| `expression_writer` | Random expressions and texts for it |
| `step_writer` | Random steps for it |
| `evaluator` | What an expression or a text means |
| `interpreter` | What steps do, which moves are legal, and what each seat sees |
| `comparison` | Plays a loaded game beside the interpreter, through the public API |
"""
