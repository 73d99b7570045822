"""Trains for a given time on prepared pairs. `models/training/train.ts` prepares them and sets the options."""

import argparse
import random
import signal
import sys
import threading
import time
from dataclasses import replace
from pathlib import Path

import torch
from batches import Batch, Stream, batches_of, encode, read_pairs
from checkpoint import Checkpoint, Progress, read_checkpoint
from optimiser import Optimiser
from t5 import PAD, T5, Shape, initial_weights
from torch.nn import functional
from vocabulary import Bytes, Vocabulary, learn_pieces

WARM_UP_STEPS = 50
# The last share of the time, over which the rate falls to nothing.
DECAY = 0.8
MINUTES_A_CHECKPOINT = 5


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("pairs", "dev", "out", "start"):
        parser.add_argument(f"--{name}", type=Path, required=name != "start")
    for name in ("minutes", "epochs", "rate", "dropout", "subword-dropout", "smoothing"):
        parser.add_argument(f"--{name}", type=float, required=True)
    for name in ("threads", "step-tokens", "longest"):
        parser.add_argument(f"--{name}", type=int, required=True)
    for name in ("shape", "vocabulary"):
        parser.add_argument(f"--{name}", required=True)
    return parser.parse_args()


def new_checkpoint(options: argparse.Namespace, stream: Stream) -> Checkpoint:
    texts = (text for pair in stream.draw(1) for text in (pair.source, pair.target))
    vocabulary: Vocabulary = Bytes() if options.vocabulary == "bytes" else learn_pieces(texts, int(options.vocabulary))
    width, encoder_layers, decoder_layers = map(int, options.shape.split(","))
    heads = max(2, width // 64)
    shape = Shape(len(vocabulary), width, width // heads, 4 * width, heads, encoder_layers, decoder_layers)
    return Checkpoint(shape, initial_weights(shape), vocabulary, Progress(), {})


def fastest_precision(device: torch.device) -> torch.dtype:
    """bfloat16 is several times faster than float32 where the hardware has it, and far slower where it is emulated."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()
    return torch.bfloat16 if native else torch.float32


def share_of_rate(steps: int, done: float) -> float:
    """A run too short for the warm-up's steps spends a tenth of its time on it."""
    return min(1, max(steps / WARM_UP_STEPS, done * 10)) * min(1, max(0, 1 - done) / DECAY)


def learn(model: T5, batch: Batch, smoothing: float) -> tuple[float, int]:
    """Adds the batch's gradients, and gives its loss without smoothing and its count of target tokens."""
    logits = model.logits(*batch)
    wanted = batch[1].view(-1, 1)
    real = wanted[:, 0] != PAD
    # The gradient of the smoothed cross-entropy, made in place: the logits are a step's largest tensor.
    gradient = logits.detach().softmax(-1)
    likelihood = gradient.gather(1, wanted).float()
    gradient.sub_(smoothing / logits.shape[1]).scatter_(1, wanted, (likelihood - 1 + smoothing).to(gradient.dtype))
    torch.autograd.backward(logits, gradient.index_fill_(0, (~real).nonzero()[:, 0], 0))
    return -float(likelihood[real].clamp(min=1e-30).log().sum()), int(real.sum())


@torch.no_grad()
def mean_loss(model: T5, batches: list[Batch], device: torch.device) -> float | None:
    total, count = 0.0, 0
    for source, target in batches:
        wanted = target.flatten().to(device)
        logits = model.logits(source.to(device), target.to(device)).float()
        total += float(functional.cross_entropy(logits, wanted, ignore_index=PAD, reduction="sum"))
        count += int((wanted != PAD).sum())
    return round(total / count, 4) if count else None


def main() -> None:
    options = parse_arguments()
    began = time.time()
    torch.set_num_threads(options.threads or torch.get_num_threads())
    torch.set_flush_denormal(True)
    device = torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
    precision = fastest_precision(device)
    # A CPU is fastest on batches that fit its cache.
    batch_tokens = min(3000, options.step_tokens) if device.type == "cpu" else options.step_tokens

    torch.manual_seed(0)
    stream = Stream(options.pairs, 0)
    checkpoint = read_checkpoint(options.start) if options.start else new_checkpoint(options, stream)
    checkpoint.learn_characters({character for pair in stream.pairs for character in pair.source + pair.target})
    checkpoint.weights = {name: weight.to(device) for name, weight in checkpoint.weights.items()}
    progress = checkpoint.progress
    earlier = replace(progress)
    stream.epochs = progress.epochs
    random.seed(progress.steps)
    optimiser = Optimiser(checkpoint.shape, checkpoint.weights, precision)
    model = T5(checkpoint.shape, optimiser.working, options.dropout)
    batches = stream.batches(checkpoint.vocabulary, batch_tokens, options.longest, options.subword_dropout)

    def dev_loss() -> float | None:
        dev = encode(read_pairs(options.dev), checkpoint.vocabulary, options.longest)
        return mean_loss(model, batches_of(dev, batch_tokens), device)

    print(f"Training on {device.type} in {precision}, from a dev loss of {dev_loss()}", file=sys.stderr)
    stopped = threading.Event()
    for interruption in (signal.SIGINT, signal.SIGTERM):
        signal.signal(interruption, lambda *_: stopped.set())
    saved, loss, count, over = began, 0.0, 0, False
    while not over:
        tokens = 0
        while tokens < options.step_tokens - batch_tokens / 2:
            source, target = next(batches)
            batch_loss, batch_count = learn(model, (source.to(device), target.to(device)), options.smoothing)
            loss, count = loss + batch_loss, count + batch_count
            tokens += source.numel() + target.numel()
        progress.steps += 1
        progress.tokens += tokens
        done = max((time.time() - began) / 60 / options.minutes, (stream.epochs - earlier.epochs) / options.epochs)
        optimiser.step(options.rate * share_of_rate(progress.steps - earlier.steps, done))
        over = done >= 1 or stopped.is_set()
        if over or time.time() - saved > MINUTES_A_CHECKPOINT * 60:
            progress.dev_loss = dev_loss()
            progress.epochs = round(stream.epochs, 3)
            progress.core_minutes = round(earlier.core_minutes + time.process_time() / 60, 1)
            checkpoint.write(options.out, options.longest)
            print(f"{min(done, 1):.0%}, loss {loss / count:.3f}: {progress}", file=sys.stderr)
            saved, loss, count = time.time(), 0.0, 0


if __name__ == "__main__":
    main()
