"""The shipped font as CSS, for files that a browser shows."""

import base64

import uharfbuzz

from .font import FAMILY, font_face


def font_face_css(text: str) -> str:
    """`@font-face` rules that carry the letters of `text`, regular and bold, and so load nothing."""
    rules = []
    for bold, weight in ((False, "400"), (True, "600 700")):
        wanted = uharfbuzz.SubsetInput()
        wanted.unicode_set.update(set(map(ord, text)))
        data = base64.b64encode(uharfbuzz.subset(font_face(bold), wanted).blob.data).decode()
        source = f"url(data:font/ttf;base64,{data})"
        rules.append(f"@font-face {{ font-family: '{FAMILY}'; font-weight: {weight}; src: {source}; }}")
    return "\n".join(rules)
