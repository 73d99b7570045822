"""A T5's forward pass over Hugging Face's own weight names, on rows that each hold several pairs."""

import math
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import torch
from gpu import fused
from torch import Tensor
from torch.nn import functional

PAD = 0
EOS = 1
UNKNOWN = 2
# Far below any score, yet small enough that a row of nothing but padding keeps finite gradients.
MASKED = -1e4
Weights = dict[str, Tensor]


@dataclass(frozen=True)
class Shape:
    """The fields of config.json that the forward pass depends on."""

    vocab_size: int
    d_model: int
    d_kv: int
    d_ff: int
    num_heads: int
    num_layers: int
    num_decoder_layers: int
    relative_attention_num_buckets: int = 32
    relative_attention_max_distance: int = 128


class Packed(NamedTuple):
    """Token ids by row and position. The pairs of a row are numbered from 1, and its padding is 0."""

    source: Tensor
    source_pair: Tensor
    # What the decoder reads: each target, one token late.
    previous: Tensor
    target_pair: Tensor
    target: Tensor


def bias_name(side: str) -> str:
    return f"{side}.block.0.layer.0.SelfAttention.relative_attention_bias.weight"


def initial_weights(shape: Shape) -> Weights:
    width, inner = shape.d_model, shape.d_kv * shape.num_heads
    weights = {"shared.weight": torch.randn(shape.vocab_size, width) * 0.5}

    def matrix(name: str, rows: int, columns: int, gain: float = 1) -> None:
        weights[f"{name}.weight"] = torch.randn(rows, columns) * gain * (3 * columns) ** -0.5

    for side, depth, attentions in (
        ("encoder", shape.num_layers, ["SelfAttention"]),
        ("decoder", shape.num_decoder_layers, ["SelfAttention", "EncDecAttention"]),
    ):
        weights[f"{side}.final_layer_norm.weight"] = torch.ones(width)
        # Heads start out preferring near tokens, each at its own range.
        count = shape.relative_attention_num_buckets
        distance = torch.arange(count) % (count // 2 if side == "encoder" else count)
        weights[bias_name(side)] = -distance[:, None] * torch.logspace(0, -1.5, shape.num_heads)
        for block in range(depth):
            for index, kind in enumerate([*attentions, "DenseReluDense"]):
                layer = f"{side}.block.{block}.layer.{index}"
                weights[f"{layer}.layer_norm.weight"] = torch.ones(width)
                if kind == "DenseReluDense":
                    matrix(f"{layer}.{kind}.wi", shape.d_ff, width)
                    matrix(f"{layer}.{kind}.wo", width, shape.d_ff)
                else:
                    matrix(f"{layer}.{kind}.q", inner, width, shape.d_kv**-0.5)
                    matrix(f"{layer}.{kind}.k", inner, width)
                    matrix(f"{layer}.{kind}.v", inner, width)
                    matrix(f"{layer}.{kind}.o", width, inner)
    return weights


@cache
def position_buckets(length: int, count: int, reach: int, causal: bool, device: torch.device) -> Tensor:
    """One-hot, because the gradient of a product is far faster on a GPU than that of a look-up in 32 rows."""
    ahead = torch.arange(length)[None, :] - torch.arange(length)[:, None]
    each_way = count if causal else count // 2
    distance = (-ahead).clamp(min=0) if causal else ahead.abs()
    exact = each_way // 2
    coarse = exact + ((distance.clamp(min=1) / exact).log() / math.log(reach / exact) * (each_way - exact)).long()
    buckets = distance.where(distance < exact, coarse.clamp(max=each_way - 1))
    return functional.one_hot(buckets if causal else buckets + (ahead > 0) * each_way, count).float().to(device)


@fused
def add_and_norm(stream: Tensor, update: Tensor, gain: Tensor, dropout: float) -> tuple[Tensor, Tensor]:
    """The residual stream stays in float32. What the next layer reads has the weights' precision."""
    stream = stream + functional.dropout(update, dropout)
    scale = (stream.square().mean(-1, keepdim=True) + 1e-6).rsqrt()
    return stream, (stream * scale * gain).to(gain.dtype)


class T5:
    def __init__(self, shape: Shape, weights: Weights, dropout: float = 0) -> None:
        self.shape = shape
        self.weights = weights
        self.dropout = dropout

    def linear(self, name: str, x: Tensor) -> Tensor:
        return functional.linear(x, self.weights[f"{name}.weight"])

    def apart(self, queries: Tensor, keys: Tensor) -> Tensor:
        """The bias that keeps each pair's attention to itself."""
        return (queries[:, None, :, None] != keys[:, None, None, :]).to(self.weights["shared.weight"].dtype) * MASKED

    def position_bias(self, side: str, length: int) -> Tensor:
        table, causal = self.weights[bias_name(side)], side == "decoder"
        buckets = position_buckets(length, len(table), self.shape.relative_attention_max_distance, causal, table.device)
        bias = (buckets @ table.float()).permute(2, 0, 1).to(table.dtype).contiguous()
        return bias + bias.new_full((length, length), MASKED).triu(1) if causal else bias

    def attend(self, name: str, x: Tensor, keyed: Tensor, bias: Tensor) -> Tensor:
        query, key, value = (
            self.linear(f"{name}.{part}", states).view(len(bias), -1, self.shape.num_heads, self.shape.d_kv)
            for part, states in (("q", x), ("k", keyed), ("v", keyed))
        )
        mixed = functional.scaled_dot_product_attention(
            query.transpose(1, 2), key.transpose(1, 2), value.transpose(1, 2), bias, scale=1
        )
        return self.linear(f"{name}.o", mixed.transpose(1, 2).reshape(len(x), -1))

    def stack(self, side: str, ids: Tensor, pairs: Tensor, memory: tuple[Tensor, Tensor] | None = None) -> Tensor:
        """The encoder, or the decoder, which is also given the encoder's states and the bias on them."""
        update = functional.embedding(ids.flatten(), self.weights["shared.weight"])
        stream = torch.zeros_like(update, dtype=torch.float32)
        bias = self.position_bias(side, ids.shape[1]) + self.apart(pairs, pairs)

        def read(norm: str) -> Tensor:
            nonlocal stream
            stream, normed = add_and_norm(stream, update, self.weights[f"{norm}.weight"], self.dropout)
            return normed

        for block in range(self.shape.num_decoder_layers if memory else self.shape.num_layers):
            layer = f"{side}.block.{block}.layer"
            x = read(f"{layer}.0.layer_norm")
            update = self.attend(f"{layer}.0.SelfAttention", x, x, bias)
            if memory:
                update = self.attend(f"{layer}.1.EncDecAttention", read(f"{layer}.1.layer_norm"), *memory)
            last = f"{layer}.{2 if memory else 1}"
            hidden = self.linear(f"{last}.DenseReluDense.wi", read(f"{last}.layer_norm")).relu_()
            update = self.linear(f"{last}.DenseReluDense.wo", hidden)
        return read(f"{side}.final_layer_norm")

    def logits(self, batch: Packed) -> Tensor:
        """One row for each token of the targets, padding included."""
        states = self.stack("encoder", batch.source, batch.source_pair)
        memory = states, self.apart(batch.target_pair, batch.source_pair)
        x = self.stack("decoder", batch.previous, batch.target_pair, memory)
        return self.linear("shared", x * self.shape.d_model**-0.5)
