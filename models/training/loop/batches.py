"""Reads the pairs that `prepare.ts` writes, and packs them side by side into rows of a few fixed widths."""

import random
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from t5 import PAD
from torch.utils.data import Dataset
from vocabulary import Vocabulary

GOLDEN_RATIO = (5**0.5 - 1) / 2
# Attention costs more in a wide row, so only the pairs that need one get one.
NARROW_WIDTHS = (64, 128)
Encoded = tuple[list[int], list[int]]
# The planes of `t5.Packed`, by row and position.
Batch = NDArray[np.int32]


class Pair(NamedTuple):
    # How often an epoch shows the pair.
    weight: float
    source: str
    target: str


def read_pairs(path: Path) -> list[Pair]:
    with path.open(encoding="utf-8", newline="\n") as lines:
        rows = (line.rstrip("\n").split("\t") for line in lines)
        return [Pair(float(weight), source, target) for weight, source, target in rows]


def rows_of(pairs: list[Encoded], widths: list[int]) -> Iterator[tuple[int, list[Encoded]]]:
    """Opens the narrowest row that the longest pair fits, and fills it with the longest that still fit."""
    by_length = defaultdict(list)
    for pair in pairs:
        by_length[max(map(len, pair))].append(pair)
    lengths = sorted(by_length)
    while lengths:
        width = next(width for width in widths if width >= lengths[-1])
        row, sources, targets = [], 0, 0
        while fitting := bisect_right(lengths, width - max(sources, targets)):
            alike = by_length[lengths[fitting - 1]]
            row.append(alike.pop())
            sources, targets = sources + len(row[-1][0]), targets + len(row[-1][1])
            if not alike:
                del lengths[fitting - 1]
        yield width, row


def planes_of(row: list[Encoded], width: int) -> list[list[int]]:
    planes: list[list[int]] = [[], [], [], [], []]
    for number, (source, target) in enumerate(row, 1):
        parts = (source, [number] * len(source), [PAD, *target[:-1]], [number] * len(target), target)
        for plane, part in zip(planes, parts, strict=True):
            plane += part
    return [plane + [PAD] * (width - len(plane)) for plane in planes]


@dataclass(frozen=True)
class Packer:
    vocabulary: Vocabulary
    # In a batch, on both sides, padding included.
    tokens: int
    longest: int

    def encode(self, pairs: list[Pair], dropout: float = 0) -> list[Encoded]:
        """Half the sources are cut into smaller pieces than usual. A pair that is too long is left out, never cut."""
        sources, half = [pair.source for pair in pairs], len(pairs) // 2
        encoded = zip(
            self.vocabulary.encode(sources[:half], dropout) + self.vocabulary.encode(sources[half:]),
            self.vocabulary.encode([pair.target for pair in pairs]),
            strict=True,
        )
        kept = [pair for pair in encoded if max(map(len, pair)) <= self.longest]
        random.shuffle(kept)
        return kept

    def pack(self, pairs: list[Encoded]) -> list[Batch]:
        """All batches of one width have one shape, so that a GPU can replay the step that it recorded for it."""
        by_width = defaultdict(list)
        for width, row in rows_of(pairs, sorted({*NARROW_WIDTHS, self.longest})):
            by_width[width].append(np.array(planes_of(row, width), dtype=np.int32))
        batches = []
        for width, rows in by_width.items():
            random.shuffle(rows)
            height = max(1, self.tokens // 2 // width)
            rows += [np.zeros_like(rows[0])] * (-len(rows) % height)
            batches += [np.stack(rows[start : start + height], axis=1) for start in range(0, len(rows), height)]
        random.shuffle(batches)
        return batches


class Rounds(Dataset[list[Batch]]):
    """The batches of each `span` of an epoch. A round depends only on its number, so any process can make it."""

    def __init__(self, pairs: list[Pair], packer: Packer, subword_dropout: float) -> None:
        self.pairs = pairs
        self.packer = packer
        self.subword_dropout = subword_dropout
        self.span = 0.5 if len(pairs) > 50_000 else 1

    def __getitem__(self, index: int) -> list[Batch]:
        random.seed(index)
        drawn = draw(self.pairs, self.span, index)
        return self.packer.pack(self.packer.encode(drawn, self.subword_dropout))


def draw(pairs: list[Pair], span: float, index: int) -> list[Pair]:
    """Each pair comes round at its own even pace, so the count of epochs is all that a resumed run needs."""
    weights = np.array([pair.weight for pair in pairs]) * span
    phases = np.arange(len(pairs)) * GOLDEN_RATIO % 1 + weights * index
    counts = (np.floor(phases + weights) - np.floor(phases)).astype(np.int64)
    drawn = [pairs[at] for at in np.repeat(np.arange(len(pairs)), counts).tolist()]
    random.shuffle(drawn)
    return drawn
