import base64
import io
import re

import pytest
from fontTools.ttLib import TTFont
from hypothesis import given
from hypothesis import strategies as st

from layoutstudio.layout.text.embedding import font_face_css
from layoutstudio.layout.text.font import FONT_FILES, line_height, text_width
from layoutstudio.layout.text.wrapping import elide, fit_text, wrap


def test_widths_are_the_fonts_own_with_kerning():
    font = TTFont(FONT_FILES[False])
    assert text_width("m", 20) == pytest.approx(20 * font["hmtx"]["m"][0] / font["head"].unitsPerEm)
    assert text_width("AV", 20) < text_width("A", 20) + text_width("V", 20)
    assert text_width("Orders", 16, bold=True) > text_width("Orders", 16)
    assert {ord(letter) for letter in "éßŁộΩжї€→•"} <= font.getBestCmap().keys()


def test_letters_of_other_scripts_take_room():
    assert text_width("日本語", 10) == 30
    assert text_width("שלום", 10) > 15
    assert text_width("e\u0301", 10) == text_width("é", 10)


def test_lines_end_at_breaks_spaces_and_hyphens():
    assert wrap("Hot wood-fired pizza\n\ntoday", 80, 16) == ("Hot wood-", "fired pizza", "", "today")
    assert wrap("", 80, 16) == ("",)


def test_a_word_longer_than_its_box_is_broken():
    lines = wrap("a Donaudampfschifffahrt", 60, 16)
    assert lines[0] == "a"
    assert "".join(lines[1:]) == "Donaudampfschifffahrt"
    assert max(text_width(line, 16) for line in lines) <= 60


def test_at_a_width_of_zero_each_word_has_a_line():
    assert wrap("no room here", 0, 16) == ("no", "room", "here")


def test_ideographs_wrap_anywhere_but_before_their_punctuation():
    assert wrap("今日は晴れ。明日は雨", 50, 10) == ("今日は晴", "れ。明日は", "雨")


def test_a_box_measured_in_a_similar_font_keeps_its_one_line():
    assert wrap("Back to dashboard", 0.98 * text_width("Back to dashboard", 14), 14) == ("Back to dashboard",)


@given(st.text(max_size=80), st.floats(0, 400), st.floats(1, 60))
def test_wrapping_loses_no_letter(text, width, size):
    assert "".join("".join(wrap(text, width, size)).split()) == "".join(text.split())


def test_text_that_is_too_long_shrinks_and_is_then_cut_short():
    words = "Fresh pasta and salads"
    assert fit_text(words, 400, 40, 16)[:3] == ((words,), 16, line_height(16))
    shrunk = fit_text(words, 0.9 * text_width(words, 16), 20, 16)
    assert shrunk.lines == (words,)
    assert 13 < shrunk.size < 16
    cut = fit_text(words * 9, 100, 40, 16)
    assert cut.height <= 40
    assert cut.lines[-1].endswith("…")
    assert elide(words, 60, 16) == "Fresh…"


def test_the_embedded_font_has_only_the_letters_in_use():
    fonts = [TTFont(io.BytesIO(base64.b64decode(data))) for data in re.findall(r"base64,([^)]+)", font_face_css("Hi"))]
    assert [set(font.getBestCmap()) for font in fonts] == [{ord("H"), ord("i")}] * 2
