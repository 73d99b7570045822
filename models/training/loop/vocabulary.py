"""Turns text into token ids: BPE pieces, or ByT5's bytes."""

import json
import string
from collections.abc import Iterable
from pathlib import Path
from typing import Protocol

from t5 import EOS
from tokenizers import Regex, Tokenizer, decoders, models, pre_tokenizers, processors, trainers

SPECIAL = ["<pad>", "</s>", "<unk>"]
# All that the compact format can write, so that no input is unknown.
ALPHABET = string.ascii_letters + string.digits + string.punctuation + "šṣṭśŠṢṬŚʾ…"
# Punctuation, brackets and digits stand alone, so that a word or a numeral is cut the same way wherever it stands.
ISOLATED = r'▁?\[…\]|▁?[,;:"…\[\]]|(?<=[a-z)])\.$|(?<=[▁\d])\d'
# No piece spans two signs, so that a sign is one piece in every word and a spelling can be copied sign by sign.
SIGN = r"▁?\{[^}]*\}|[-.][^-.{]*"


class Vocabulary(Protocol):
    tokenizer_class: str

    def __len__(self) -> int: ...

    def encode(self, texts: list[str], dropout: float = 0) -> list[list[int]]: ...

    def files(self) -> dict[str, str]: ...


class Bytes:
    tokenizer_class = "ByT5Tokenizer"

    def __len__(self) -> int:
        return 384

    def encode(self, texts: list[str], dropout: float = 0) -> list[list[int]]:
        return [[*(byte + len(SPECIAL) for byte in text.encode()), EOS] for text in texts]

    def files(self) -> dict[str, str]:
        return {}


class Pieces:
    tokenizer_class = "PreTrainedTokenizerFast"

    def __init__(self, tokenizer: Tokenizer) -> None:
        self.tokenizer = tokenizer

    def __len__(self) -> int:
        return int(self.tokenizer.get_vocab_size())

    def encode(self, texts: list[str], dropout: float = 0) -> list[list[int]]:
        self.tokenizer.model.dropout = dropout or None
        encodings = self.tokenizer.encode_batch_fast(texts)
        self.tokenizer.model.dropout = None
        return [encoding.ids for encoding in encodings]

    def files(self) -> dict[str, str]:
        return {"tokenizer.json": self.tokenizer.to_str() + "\n"}

    def extend(self, characters: set[str]) -> None:
        """Gives each missing character a piece, after the others."""
        description = json.loads(self.tokenizer.to_str())
        ids: dict[str, int] = description["model"]["vocab"]
        for character in sorted(characters - {" "}):
            ids.setdefault(character, len(ids))
        self.tokenizer = Tokenizer.from_str(json.dumps(description))


def learn_pieces(texts: Iterable[str], characters: set[str], size: int) -> Pieces:
    tokenizer = Tokenizer(models.BPE(unk_token=SPECIAL[2]))
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence(
        [pre_tokenizers.Metaspace(), *(pre_tokenizers.Split(Regex(rule), "isolated") for rule in (ISOLATED, SIGN))]
    )
    tokenizer.decoder = decoders.Metaspace()
    tokenizer.post_processor = processors.TemplateProcessing("$A </s>", special_tokens=[(SPECIAL[EOS], EOS)])
    alphabet = sorted({*ALPHABET, *characters} - {" "})
    trainer = trainers.BpeTrainer(
        vocab_size=size, special_tokens=SPECIAL, initial_alphabet=alphabet, show_progress=False
    )
    tokenizer.train_from_iterator(texts, trainer)
    return Pieces(tokenizer)


def read_vocabulary(folder: Path) -> Vocabulary:
    path = folder / "tokenizer.json"
    return Pieces(Tokenizer.from_file(str(path))) if path.exists() else Bytes()
