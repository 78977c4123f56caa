"""Runs the pretrained text encoder, all-MiniLM-L6-v2, which stays frozen."""

import functools
import itertools
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from layoutstudio.engine import runtime
from layoutstudio.engine.tokens import Floats

from .words import sentence_numbers, undirected

WIDTH = 384
VOCABULARY = 30522
MAX_PIECES = 7  # of one word, so that the longest sentence fits the encoder's 512


class TextEncoder:
    """Gives a vector for each word, in its sentence or alone."""

    def __init__(self, tokenizer: Path, model: Path) -> None:
        from tokenizers import Tokenizer

        settings = Tokenizer.from_file(tokenizer)
        settings.padding = None
        self._tokenizer = settings.compile()
        self._session = runtime.open_session(model)
        self._first, self._last = self._tokenizer.encode("").ids  # [CLS] and [SEP]
        self._pieces = functools.lru_cache(20_000)(self._split)
        self.alone = functools.lru_cache(20_000)(self._alone)

    def knows(self, word: str) -> bool:
        return self._tokenizer.token_to_id(word) is not None

    def common_words(self) -> list[str]:
        """The whole English words of its vocabulary, the commonest first."""
        pieces = (self._tokenizer.id_to_token(number) or "" for number in range(VOCABULARY))
        return [piece for piece in pieces if piece.isascii() and piece.isalpha() and len(piece) > 2]

    def in_context(self, words: Sequence[str]) -> Floats:
        """[T, WIDTH] each word within its sentence. Directions are left to `alone`, which tells them apart better."""
        numbered = zip(sentence_numbers(words), undirected(words), strict=True)
        sentences = itertools.groupby(numbered, key=lambda pair: pair[0])
        return np.vstack([self._run([word for _, word in sentence]) for _, sentence in sentences])

    def phrase(self, words: Sequence[str]) -> Floats:
        """[WIDTH] the mean of its words' states, of length 1."""
        mean = self._run(words).mean(0)
        return mean / np.linalg.norm(mean)

    def _alone(self, word: str) -> Floats:
        return self._run([word])[0]

    def _split(self, word: str) -> list[int]:
        return self._tokenizer.encode(word, add_special_tokens=False).ids[:MAX_PIECES] or [self._last]

    def _run(self, words: Sequence[str]) -> Floats:
        # One sentence a run: the model quantises over a whole batch, so company would change the result.
        pieces = [self._pieces(word) for word in words]
        ids = np.array([[self._first, *itertools.chain(*pieces), self._last]], np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        states, lengths = self._session.run(None, feed)[0][0, 1:-1], np.array([len(p) for p in pieces])
        return (np.add.reduceat(states, lengths.cumsum() - lengths) / lengths[:, None]).astype(np.float32)
