"""Reads the pairs that `pairs.ts` writes, and deals them out in batches of like length."""

import random
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from t5 import PAD
from torch import Tensor
from vocabulary import Vocabulary

ROUNDS_AN_EPOCH = 4
GOLDEN_RATIO = (5**0.5 - 1) / 2
Encoded = tuple[list[int], list[int]]
Batch = tuple[Tensor, Tensor]


class Pair(NamedTuple):
    # How often an epoch shows the pair.
    weight: float
    source: str
    target: str


def read_pairs(path: Path) -> list[Pair]:
    with path.open(encoding="utf-8", newline="\n") as lines:
        rows = (line.rstrip("\n").split("\t") for line in lines)
        return [Pair(float(weight), source, target) for weight, source, target in rows]


def encode(pairs: list[Pair], vocabulary: Vocabulary, longest: int, dropout: float = 0) -> list[Encoded]:
    """Half the sources are cut into smaller pieces than usual. A pair that is too long is left out, never cut."""
    sources, half = [pair.source for pair in pairs], len(pairs) // 2
    encoded = zip(
        vocabulary.encode(sources[:half], dropout) + vocabulary.encode(sources[half:]),
        vocabulary.encode([pair.target for pair in pairs]),
        strict=True,
    )
    return [(source, target) for source, target in encoded if max(len(source), len(target)) <= longest]


def round_up(length: int) -> int:
    step = 1 << max(1, length.bit_length() - 3)
    return -(-length // step) * step


def round_down(rows: int) -> int:
    step = 1 << max(0, rows.bit_length() - 2)
    return rows // step * step


def padded(rows: list[list[int]]) -> Tensor:
    width = round_up(max(map(len, rows)))
    return torch.from_numpy(np.array([row + [PAD] * (width - len(row)) for row in rows], dtype=np.int64))


def batches_of(pairs: list[Encoded], tokens: int) -> list[Batch]:
    """Batches come in few shapes, since oneDNN compiles and keeps a kernel for each shape that it meets."""
    bands = {width: band for band, width in enumerate(sorted({round_up(len(source)) for source, _ in pairs}))}

    def order(pair: Encoded) -> tuple[int, int]:
        # Target lengths rise in one band of source lengths and fall in the next, so a batch can span two bands.
        band = bands[round_up(len(pair[0]))]
        return band, len(pair[1]) * (1 if band % 2 else -1)

    pairs = sorted(pairs, key=order)
    batches = []
    start = 0
    while start < len(pairs):
        rows, widths = 0, (0, 0)
        for source, target in pairs[start : start + tokens // 4]:
            widths = max(widths[0], len(source)), max(widths[1], len(target))
            if rows and (round_up(widths[0]) + round_up(widths[1])) * (rows + 1) > tokens:
                break
            rows += 1
        group = pairs[start : start + round_down(rows)]
        batches.append((padded([pair[0] for pair in group]), padded([pair[1] for pair in group])))
        start += len(group)
    return batches


class Stream:
    """Endless batches. The file is read again whenever it changes, so the data can be mended during a run."""

    def __init__(self, path: Path, epochs: float) -> None:
        self.path = path
        self.epochs = epochs
        self.changed = 0
        self.pairs: list[Pair] = []
        self.refresh()

    def refresh(self) -> None:
        changed = self.path.stat().st_mtime_ns
        if changed != self.changed:
            self.changed, self.pairs = changed, read_pairs(self.path)

    def draw(self, epochs: float) -> list[Pair]:
        """Each pair comes round at its own even pace, so the count of epochs is all that a resumed run needs."""
        weights = np.array([pair.weight for pair in self.pairs])
        phases = np.arange(len(weights)) * GOLDEN_RATIO % 1 + weights * self.epochs
        counts = (np.floor(phases + weights * epochs) - np.floor(phases)).astype(np.int64)
        drawn = [self.pairs[index] for index in np.repeat(np.arange(len(weights)), counts)]
        random.shuffle(drawn)
        return drawn

    def batches(self, vocabulary: Vocabulary, tokens: int, longest: int, dropout: float) -> Iterator[Batch]:
        reported = 0
        while True:
            self.refresh()
            span = 1 / ROUNDS_AN_EPOCH if len(self.pairs) > 50_000 else 1
            drawn = self.draw(span)
            encoded = encode(drawn, vocabulary, longest, dropout)
            if not encoded:
                raise SystemExit(f"No pair in {self.path} is within {longest} tokens.")
            if reported != self.changed:
                reported, left_out = self.changed, 1 - len(encoded) / len(drawn)
                print(f"{len(self.pairs)} pairs; {left_out:.1%} are left out as over {longest} tokens", file=sys.stderr)
            batches = batches_of(encoded, tokens)
            random.shuffle(batches)
            for batch in batches:
                self.epochs += span / len(batches)
                yield batch
