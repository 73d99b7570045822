"""Trains for a given time on prepared pairs. `models/training/train.ts` prepares them and sets the options."""

import argparse
import itertools
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import torch
from batches import Packer, Pair, Rounds, draw, read_pairs
from checkpoint import Checkpoint, Progress, read_checkpoint
from gpu import replayed
from objective import Objective
from optimiser import Optimiser
from t5 import T5, Shape, initial_weights
from torch import Tensor
from torch.utils.data import DataLoader
from vocabulary import Bytes, Vocabulary, learn_pieces, read_vocabulary

# The rate rises over this many steps, or over this share of the epochs if a small project has fewer.
WARM_UP_STEPS = 50
WARM_UP = 0.1
# The last share of the time, over which the rate falls to nothing.
DECAY = 0.8
MINUTES_A_CHECKPOINT = 5
FEWEST_CHECKPOINTS = 8
MOST_WORKERS = 12


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("pairs", "dev", "out", "start", "teacher"):
        parser.add_argument(f"--{name}", type=Path, required=name not in ("start", "teacher"))
    for name in ("minutes", "epochs", "rate", "weight-decay", "smoothing", "agreement"):
        parser.add_argument(f"--{name}", type=float, required=True)
    for name in ("dropout", "subword-dropout", "target-dropout"):
        parser.add_argument(f"--{name}", type=float, required=True)
    for name in ("threads", "step-tokens", "longest"):
        parser.add_argument(f"--{name}", type=int, required=True)
    for name in ("shape", "vocabulary"):
        parser.add_argument(f"--{name}", required=True)
    return parser.parse_args()


def new_vocabulary(name: str, pairs: list[Pair], characters: set[str]) -> Vocabulary:
    if name == "bytes":
        return Bytes()
    if not name.isdigit():
        return read_vocabulary(Path(name))
    return learn_pieces((text for pair in draw(pairs, 1, 0) for text in pair[1:]), characters, int(name))


def first_checkpoint(options: argparse.Namespace, pairs: list[Pair]) -> Checkpoint:
    characters = set("".join(pair.source + pair.target for pair in pairs))
    if options.start:
        checkpoint = read_checkpoint(options.start)
    else:
        vocabulary = new_vocabulary(str(options.teacher or options.vocabulary), pairs, characters)
        width, encoder_layers, decoder_layers = map(int, options.shape.split(","))
        heads = max(2, width // 64)
        shape = Shape(len(vocabulary), width, width // heads, 4 * width, heads, encoder_layers, decoder_layers)
        checkpoint = Checkpoint(shape, initial_weights(shape), vocabulary, Progress(), {})
    checkpoint.learn_characters(characters)
    return checkpoint


def read_teacher(folder: Path, pupil: Checkpoint, like: Tensor) -> T5:
    teacher = read_checkpoint(folder)
    if teacher.vocabulary.files() != pupil.vocabulary.files():
        raise SystemExit(
            f"{folder} has another vocabulary. Train the teacher with --vocabulary and the pupil's folder."
        )
    return T5(teacher.shape, {name: weight.to(like.device, like.dtype) for name, weight in teacher.weights.items()})


def fastest_precision(device: torch.device) -> torch.dtype:
    """bfloat16 is several times faster than float32 where the hardware has it, and far slower where it is emulated."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()
    return torch.bfloat16 if native else torch.float32


def endless_batches(rounds: Rounds, epochs: float, workers: int) -> Iterator[tuple[Tensor, float]]:
    """Each batch, with the count of epochs that it brings the model to. The workers start at once."""
    first = round(epochs / rounds.span)
    loader = DataLoader(rounds, None, sampler=itertools.count(first), num_workers=workers, collate_fn=list)
    return (
        (torch.from_numpy(batch), (number + at / len(batches)) * rounds.span)
        for number, batches in enumerate(loader, first)
        for at, batch in enumerate(batches, 1)
    )


def report(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def main() -> None:
    options = parse_arguments()
    began = time.time()
    torch.set_num_threads(options.threads or torch.get_num_threads())
    torch.set_flush_denormal(True)
    device = torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
    on_cpu = device.type == "cpu"
    precision = fastest_precision(device)

    torch.manual_seed(0)
    pairs = read_pairs(options.pairs)
    checkpoint = first_checkpoint(options, pairs)
    checkpoint.weights = {name: weight.to(device) for name, weight in checkpoint.weights.items()}
    progress = checkpoint.progress
    earlier = replace(progress)
    torch.manual_seed(progress.steps)
    optimiser = Optimiser(checkpoint.shape, checkpoint.weights, precision, options.weight_decay)
    teacher = options.teacher and read_teacher(options.teacher, checkpoint, optimiser.working["shared.weight"])
    pupil = T5(checkpoint.shape, optimiser.working, options.dropout)
    objective = Objective(pupil, teacher, options.smoothing, options.agreement, options.target_dropout)
    tally = torch.zeros(2, device=device)

    def learn(batch: Tensor) -> None:
        loss, measured = objective(batch)
        optimiser.step(loss)
        tally.add_(measured)

    packer = Packer(checkpoint.vocabulary, options.step_tokens, options.longest)
    dev = packer.pack(packer.encode(read_pairs(options.dev)))
    sample = pairs[:: 1 + len(pairs) // 5000]
    kept = len(packer.encode(sample)) / len(sample)
    if not kept:
        raise SystemExit(f"No pair in {options.pairs} is within {options.longest} tokens.")
    workers = 0 if on_cpu else min(MOST_WORKERS, (os.cpu_count() or 1) - 1)
    batches = endless_batches(Rounds(pairs, packer, options.subword_dropout), earlier.epochs, workers)

    @torch.no_grad()
    def dev_loss() -> float | None:
        plain = Objective(T5(checkpoint.shape, optimiser.working))
        measured = [plain(torch.from_numpy(batch).to(device))[1] for batch in dev]
        return mean_loss(torch.stack(measured).sum(0)) if dev else None

    report(f"{len(pairs)} pairs; about {1 - kept:.1%} are left out as over {options.longest} tokens")
    report(f"Training on {device.type} in {precision}, from a dev loss of {dev_loss()}")
    stopped = threading.Event()
    for interruption in (signal.SIGINT, signal.SIGTERM):
        signal.signal(interruption, lambda *_: stopped.set())
    step = replayed(learn, device)
    saved = time.time()
    for batch, epochs in batches:
        progress.steps += 1
        progress.tokens += int(batch[1].count_nonzero() + batch[3].count_nonzero())
        minutes = (time.time() - began) / 60
        seen = (epochs - earlier.epochs) / options.epochs
        done = min(1, max(minutes / options.minutes, seen))
        warmth = min(1, max((progress.steps - earlier.steps) / WARM_UP_STEPS, seen / WARM_UP))
        optimiser.rate.fill_(options.rate * warmth * min(1, (1 - done) / DECAY))
        step(batch)
        over = done == 1 or stopped.is_set()
        if over or time.time() - saved > 60 * min(MINUTES_A_CHECKPOINT, options.minutes / FEWEST_CHECKPOINTS):
            progress.dev_loss = dev_loss()
            progress.epochs = round(epochs, 3)
            if on_cpu:
                progress.core_minutes = round(earlier.core_minutes + time.process_time() / 60, 1)
            else:
                progress.gpu_minutes = round(earlier.gpu_minutes + minutes, 1)
            checkpoint.write(options.out, options.longest)
            report(f"{done:.0%}, loss {mean_loss(tally)}: {progress}")
            tally.zero_()
            saved = time.time()
        if over:
            return


def mean_loss(tally: Tensor) -> float:
    return round(float(tally[0] / tally[1]), 4)


if __name__ == "__main__":
    main()
