"""Times CTranslate2 or transformers: `peers.py ENGINE JOB.json`. It prints a line when ready, then one of results."""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Any

Translate = Callable[[list[str]], list[str]]
Job = dict[str, Any]


def convert(job: Job) -> None:
    from ctranslate2.converters import TransformersConverter

    TransformersConverter(job["folder"]).convert(job["converted"], quantization="int8", force=True)


def export(job: Job) -> None:
    """Writes the ONNX files that Transformers.js reads."""
    from optimum.exporters.onnx import main_export
    from optimum.exporters.onnx.model_configs import T5OnnxConfig

    # Optimum predates Python 3.14, where a partial function in a class became a method.
    T5OnnxConfig.NORMALIZED_CONFIG_CLASS = staticmethod(T5OnnxConfig.NORMALIZED_CONFIG_CLASS)
    # This only renames axes, and would need onnxruntime, which has no build for Python 3.15.
    T5OnnxConfig.fix_dynamic_axes = lambda *_, **__: None
    main_export(job["folder"], f"{job['converted']}/onnx", "text2text-generation-with-past", do_validation=False)


def ctranslate2(job: Job, workers: int, threads: int, batch: int) -> Translate:
    from ctranslate2 import Translator
    from tokenizers import Tokenizer

    settings = json.loads(Path(job["folder"], "generation_config.json").read_text())
    tokenizer = Tokenizer.from_file(f"{job['folder']}/tokenizer.json")
    translator = Translator(job["converted"], compute_type="int8", inter_threads=workers, intra_threads=threads)

    def translate(lines: list[str]) -> list[str]:
        results = translator.translate_batch(
            [encoding.tokens for encoding in tokenizer.encode_batch(lines)],
            max_batch_size=batch,
            beam_size=settings["num_beams"],
            length_penalty=settings.get("length_penalty", 1),
            repetition_penalty=settings.get("repetition_penalty", 1),
            no_repeat_ngram_size=settings.get("no_repeat_ngram_size", 0),
            max_decoding_length=settings.get("max_new_tokens", 256),
        )
        return [tokenizer.decode([tokenizer.token_to_id(token) or 0 for token in r.hypotheses[0]]) for r in results]

    return translate


def transformers(job: Job, _workers: int, threads: int, batch: int) -> Translate:
    import torch
    from transformers import AutoTokenizer, T5ForConditionalGeneration

    torch.set_num_threads(threads)
    tokenizer = AutoTokenizer.from_pretrained(job["folder"])
    model = T5ForConditionalGeneration.from_pretrained(job["folder"], dtype=torch.float32).to(job["device"]).eval()

    def translate(lines: list[str]) -> list[str]:
        outputs = {}
        ordered = sorted(lines, key=len)
        for start in range(0, len(ordered), batch):
            some = ordered[start : start + batch]
            encoded = tokenizer(some, return_tensors="pt", padding=True, return_token_type_ids=False)
            tokens = model.generate(**encoded.to(job["device"]))
            outputs.update(zip(some, tokenizer.batch_decode(tokens, skip_special_tokens=True), strict=True))
        return [outputs[line] for line in lines]

    return translate


def seconds(translate: Translate, lines: list[str]) -> float:
    start = time.perf_counter()
    translate(lines)
    return time.perf_counter() - start


def tune(job: Job) -> None:
    """Finds CTranslate2's best workers, threads and batch size for a file, and its best threads for one line."""
    cores = job["cores"]
    settings = [(cores, 1, batch) for batch in (8, 16, 32, 64)] + [(1, cores, 32)]
    best = min(settings, key=lambda setting: seconds(ctranslate2(job, *setting), job["trial"]))
    alone = min({(1, 1, 1), (1, cores, 1)}, key=lambda setting: latency(job, ctranslate2(job, *setting)))
    print(json.dumps({"setting": best, "alone": alone}))


def latency(job: Job, translate: Translate) -> float:
    translate(job["singles"][:1])
    return 1000 * median(seconds(translate, [line]) for line in job["singles"])


def measure(job: Job, translate: Translate) -> None:
    translate(job["singles"][:1])
    print("{}", flush=True)
    start = time.perf_counter()
    outputs = translate(job["inputs"])
    print(json.dumps({"outputs": outputs, "seconds": time.perf_counter() - start, "latency": latency(job, translate)}))


def main(name: str, job: Job) -> None:
    if prepare := {"convert": convert, "export": export, "tune": tune}.get(name):
        prepare(job)
    else:
        measure(job, {"ctranslate2": ctranslate2, "transformers": transformers}[name](job, *job["setting"]))


if __name__ == "__main__":
    main(sys.argv[1], json.loads(Path(sys.argv[2]).read_text()))
