"""A Hugging Face T5 folder in float16, with a record of the training that it has had."""

import json
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path

import torch
from safetensors.torch import load_file, save
from t5 import EOS, PAD, Shape, Weights
from vocabulary import SPECIAL, Pieces, Vocabulary, read_vocabulary

TOKENS = {"decoder_start_token_id": PAD, "pad_token_id": PAD, "eos_token_id": EOS}
DECODING = ("num_beams", "length_penalty")
ARCHITECTURE = {
    "architectures": ["T5ForConditionalGeneration"],
    "model_type": "t5",
    "is_encoder_decoder": True,
    "feed_forward_proj": "relu",
    "tie_word_embeddings": True,
    "layer_norm_epsilon": 1e-6,
    "dtype": "float16",
}


@dataclass
class Progress:
    steps: int = 0
    tokens: int = 0
    epochs: float = 0
    core_minutes: float = 0
    gpu_minutes: float = 0
    dev_loss: float | None = None


@dataclass
class Checkpoint:
    shape: Shape
    weights: Weights
    vocabulary: Vocabulary
    progress: Progress
    generation: dict[str, float]

    def learn_characters(self, characters: set[str]) -> None:
        if not isinstance(self.vocabulary, Pieces):
            return
        old = self.weights["shared.weight"]
        self.vocabulary.extend(characters)
        new = old.mean(0) + 0.3 * torch.randn(len(self.vocabulary) - len(old), old.shape[1])
        self.weights["shared.weight"] = torch.vstack([old, new])
        self.shape = replace(self.shape, vocab_size=len(self.vocabulary))

    def write(self, folder: Path, longest: int) -> None:
        """Each file appears whole, so a run that is cut off leaves a folder to resume from."""
        halves = {name: weight.detach().to("cpu", torch.float16) for name, weight in self.weights.items()}
        if not all(half.isfinite().all() for half in halves.values()):
            raise SystemExit("Training diverged, and the last checkpoint is kept. Resume with a lower --rate.")
        records = {
            "config.json": {**ARCHITECTURE, **asdict(self.shape), **TOKENS},
            "generation_config.json": {**TOKENS, "num_beams": 4, "max_new_tokens": longest, **self.generation},
            "tokenizer_config.json": {
                "tokenizer_class": self.vocabulary.tokenizer_class,
                "model_max_length": longest,
                **dict(zip(("pad_token", "eos_token", "unk_token"), SPECIAL, strict=True)),
            },
            "training.json": asdict(self.progress),
        }
        texts = {name: json.dumps(record, indent=2) + "\n" for name, record in records.items()}
        files = {name: text.encode() for name, text in {**self.vocabulary.files(), **texts}.items()}
        files["model.safetensors"] = save(halves, {"format": "pt"})
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            (folder / f"{name}.part").write_bytes(content)
        for name in files:
            (folder / f"{name}.part").replace(folder / name)


def read_checkpoint(folder: Path) -> Checkpoint:
    def record(name: str) -> dict[str, float]:
        path = folder / name
        return dict(json.loads(path.read_text())) if path.exists() else {}

    config = json.loads((folder / "config.json").read_text())
    if any(
        config.get(key, ARCHITECTURE[key]) != ARCHITECTURE[key] for key in ("feed_forward_proj", "tie_word_embeddings")
    ):
        raise SystemExit(f"{folder} is not a T5 with ReLU and tied embeddings, the only kind that this loop trains.")
    shape = Shape(**{field.name: config[field.name] for field in fields(Shape) if field.name in config})
    weights = {name: weight.float() for name, weight in load_file(folder / "model.safetensors").items()}
    progress = replace(Progress(), **record("training.json"))  # type: ignore[arg-type]
    decoding = {key: value for key, value in record("generation_config.json").items() if key in DECODING}
    return Checkpoint(shape, weights, read_vocabulary(folder), progress, decoding)
