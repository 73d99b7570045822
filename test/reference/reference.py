"""What transformers makes of a model. Run as `reference.py FUNCTION`, with its arguments as JSON on standard input."""

import json
import sys

import torch
from huggingface_hub import snapshot_download
from transformers import AutoTokenizer, ByT5Tokenizer, GenerationConfig, T5Config, T5ForConditionalGeneration

BATCH = 8


def download(name: str) -> str:
    return snapshot_download(name, allow_patterns=["*.json", "spiece.model", "model.safetensors"])


def generate(folder: str, inputs: list[str]) -> list[dict[str, object]]:
    """In float32. The log-probabilities are the model's own, before any penalty."""
    tokenizer = AutoTokenizer.from_pretrained(folder)
    model = T5ForConditionalGeneration.from_pretrained(folder, dtype=torch.float32).eval()
    ends = torch.tensor(model.generation_config.eos_token_id)
    ordered = sorted(inputs, key=len)
    results: dict[str, dict[str, object]] = {}
    for start in range(0, len(ordered), BATCH):
        texts = ordered[start : start + BATCH]
        source = tokenizer(texts, return_tensors="pt", padding=True, return_token_type_ids=False)
        targets = model.generate(**source)
        scores = model(**source, decoder_input_ids=targets[:, :-1]).logits.log_softmax(-1)
        for text, mask, target, rows in zip(texts, source.attention_mask, targets[:, 1:], scores, strict=True):
            ended = torch.isin(target, ends).nonzero()
            tokens = target[: ended[0, 0] + 1] if len(ended) else target
            results[text] = {
                "length": int(mask.sum()),
                "text": tokenizer.decode(tokens, skip_special_tokens=True),
                "logProbabilities": rows.gather(1, tokens[:, None]).flatten().tolist(),
            }
    return [results[text] for text in inputs]


def random_byt5(folder: str) -> None:
    """ByT5's shape in small, with an added token, as transformers saves it in bfloat16 shards."""
    torch.manual_seed(0)
    tokenizer = ByT5Tokenizer()
    tokenizer.add_tokens(["<gap>"])
    config = T5Config(
        vocab_size=len(tokenizer),
        d_model=48,
        d_kv=16,
        d_ff=96,
        num_heads=2,
        num_layers=3,
        num_decoder_layers=1,
        feed_forward_proj="gated-gelu",
        decoder_start_token_id=0,
    )
    model = T5ForConditionalGeneration(config)
    # As initialised, it would repeat one byte whatever it read.
    model.shared.weight.mul_(0.3)
    for name, weight in model.named_parameters():
        if name.endswith((".o.weight", ".wo.weight", "final_layer_norm.weight", "attention_bias.weight")):
            weight.mul_(4)
    model.to(torch.bfloat16).save_pretrained(folder, max_shard_size="100KB")
    tokenizer.save_pretrained(folder)


def random_base(folder: str, tokenizer: str) -> None:
    """T5-base's shape, for timing. It writes sixteen tokens, with four beams."""
    torch.manual_seed(0)
    config = T5Config(d_model=768, d_ff=3072, num_layers=12, num_heads=12, decoder_start_token_id=0)
    model = T5ForConditionalGeneration(config)
    model.generation_config = GenerationConfig(
        decoder_start_token_id=0, pad_token_id=0, eos_token_id=1, num_beams=4, max_new_tokens=16
    )
    model.save_pretrained(folder)
    AutoTokenizer.from_pretrained(tokenizer).save_pretrained(folder)


if __name__ == "__main__":
    torch.set_grad_enabled(False)
    torch.set_num_threads(1)
    function = {function.__name__: function for function in (download, generate, random_byt5, random_base)}[sys.argv[1]]
    json.dump(function(*json.load(sys.stdin)), sys.stdout)
