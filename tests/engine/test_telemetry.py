"""Running a model leaves nothing in the user's home folder."""

import os
import subprocess
import sys

SCRIPT = """
import os, sys
seen = []
def watch(event, arguments):
    if event == "import" and arguments[0] == "onnxruntime":
        seen.append(os.getenv("ORT_DISABLE_TELEMETRY"))
sys.addaudithook(watch)
import layoutstudio
layoutstudio.complete(layoutstudio.Layout(360, 600, kit="ui"), seed=0)
assert seen == ["1"], seen
"""


def test_onnx_runtime_is_imported_with_its_telemetry_off(tmp_path):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("ORT_", "XDG_"))}
    subprocess.run(
        [sys.executable, "-c", SCRIPT],
        env=inherited | {"HOME": str(tmp_path), "USERPROFILE": str(tmp_path)},
        check=True,
    )
    assert not list(tmp_path.iterdir())
