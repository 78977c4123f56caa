"""The `layoutstudio` command. It imports the verbs, the engine or the editor only when they are asked for."""

import os
import sys
from pathlib import Path

from layoutstudio.layout.errors import LayoutError


def main() -> None:
    # Our matrices are tiny: a pool of BLAS threads would only spin on the cores that the models need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    arguments = sys.argv[1:]
    try:
        if all(_names_a_file(word) for word in arguments):
            if not any("*" in word or "?" in word for word in arguments):
                from layoutstudio.editor.app.launch import launch

                sys.exit(launch([Path(word) for word in arguments]))
            sys.argv.insert(1, "edit")
        from .output import checked_output
        from .verbs import app

        with checked_output():
            app(prog_name="layoutstudio")  # on Windows it expands wildcards, but only if it reads sys.argv itself
    except LayoutError as error:
        print(f"layoutstudio: {' '.join(str(error).splitlines())}", file=sys.stderr)
        sys.exit(1)


def _names_a_file(word: str) -> bool:
    """A verb is a bare word, so a folder of that name, such as `train`, must not stand in for it."""
    if word.startswith("-") or not word.isalpha():
        return not word.startswith("-")
    if not Path(word).exists():
        return False
    from .verbs import VERBS

    return word not in VERBS
