"""Shortcuts under a keyboard layout that is not Latin, with real key presses in an X server."""

import os
import shutil
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(not all(map(shutil.which, ("Xvfb", "xdotool", "setxkbmap"))), reason="needs Xvfb")

PRESS_KEYS = """
import subprocess
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit
from layoutstudio import Element, Layout
from layoutstudio.editor.app.application import Application

A, D, R, Z, SLASH, BRACKET, CTRL, SHIFT = 38, 40, 27, 52, 61, 34, 37, 50  # X's codes for these places

def press(*codes):
    steps = [*(("keydown", code) for code in codes), *(("keyup", code) for code in reversed(codes))]
    subprocess.run(["xdotool", *(str(word) for step in steps for word in step)], check=True)
    QTest.qWait(150)

qt, application = QApplication([]), Application()
application.window.show()
studio = application.studio
studio.files.begin(Layout(390, 844, (Element("image", (10, 10, 90, 90)),), kit="ui"))
application.window.activateWindow()
assert QTest.qWaitForWindowActive(application.window, 30000)
ran = []
for name, action in studio.named.items():
    action.triggered.connect(lambda _=False, action=action: ran.append(action.shortcut().toString()))
for codes in (CTRL, A), (CTRL, D), (CTRL, BRACKET), (CTRL, Z), (CTRL, SHIFT, Z), (R,):
    press(*codes)
field = QLineEdit(application.window)
field.show()
field.setFocus()
for codes in (D,), (CTRL, A), (R,), (SLASH,):
    press(*codes)
field.hide()
press(SHIFT, SLASH)
print(*ran, field.text(), flush=True)
studio.stop_workers(timeout=30)
"""


def test_shortcuts_work_by_place_and_fields_still_get_russian():
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-noreset"], stdout=subprocess.PIPE, text=True) as server:
        try:
            display = f":{server.stdout.readline().strip()}"
            env = os.environ | {"DISPLAY": display, "QT_QPA_PLATFORM": "xcb", "PYTHONUTF8": "1"}
            subprocess.run(["xdotool", "key", "50"], env=env, check=True)  # its first key resets the layout
            subprocess.run(["setxkbmap", "ru"], env=env, check=True)
            done = subprocess.run([sys.executable, "-c", PRESS_KEYS], env=env, capture_output=True, timeout=120)
        finally:
            server.terminate()
    assert done.stdout.decode() == "Ctrl+A Ctrl+D Ctrl+[ Ctrl+Z Ctrl+Shift+Z R ? к.\n", done.stderr.decode()
