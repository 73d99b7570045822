"""A T5's forward pass over Hugging Face's own weight names, written for speed on a CPU."""

import math
import random
from dataclasses import dataclass
from functools import cache

import torch
from torch import Tensor
from torch.nn import functional

PAD = 0
EOS = 1
MASKED = -1e9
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
def position_buckets(length: int, count: int, reach: int, causal: bool) -> Tensor:
    ahead = torch.arange(length)[None, :] - torch.arange(length)[:, None]
    if not causal:
        count //= 2
    distance = (-ahead).clamp(min=0) if causal else ahead.abs()
    exact = count // 2
    coarse = exact + ((distance.clamp(min=1) / exact).log() / math.log(reach / exact) * (count - exact)).long()
    return distance.where(distance < exact, coarse.clamp(max=count - 1)) + (0 if causal else (ahead > 0) * count)


class RmsNorm(torch.autograd.Function):
    """PyTorch's own makes float32 copies on a CPU, which cost as much as the matrix products beside it."""

    @staticmethod
    def forward(ctx: torch.autograd.function.FunctionCtx, x: Tensor, gain: Tensor) -> Tensor:
        scale = (x * x).mean(-1, keepdim=True).add_(1e-6).rsqrt_()
        unit = x * scale
        ctx.save_for_backward(unit, scale, gain)
        return unit * gain

    @staticmethod
    def backward(ctx: torch.autograd.function.BackwardCFunction, *grads: Tensor) -> tuple[Tensor, Tensor]:
        unit, scale, gain = list(ctx.saved_tensors)
        product = grads[0] * unit
        along = (product @ gain)[:, None] / -len(gain)
        return (grads[0] * gain).addcmul_(unit, along).mul_(scale), product.sum(0)


class T5:
    def __init__(self, shape: Shape, weights: Weights, dropout: float) -> None:
        self.shape = shape
        self.weights = weights
        # Masks are windows on one stored draw, since random numbers are slow to make on a CPU.
        like = weights["shared.weight"]
        self.masks = ((torch.rand(1 << 22) >= dropout) / (1 - dropout)).to(like.device, like.dtype)

    def mask(self, x: Tensor) -> Tensor:
        if not torch.is_grad_enabled():
            return x.new_ones(())
        if 2 * x.numel() > len(self.masks):
            self.masks = self.masks.repeat(2 * x.numel() // len(self.masks) + 1)
        start = random.randrange(len(self.masks) - x.numel())
        return self.masks[start : start + x.numel()].view_as(x)

    def linear(self, name: str, x: Tensor) -> Tensor:
        return functional.linear(x, self.weights[f"{name}.weight"])

    def norm(self, name: str, x: Tensor) -> Tensor:
        normed: Tensor = RmsNorm.apply(x, self.weights[f"{name}.weight"])
        return normed

    def position_bias(self, side: str, length: int) -> Tensor:
        table, causal = self.weights[bias_name(side)], side == "decoder"
        buckets = position_buckets(length, len(table), self.shape.relative_attention_max_distance, causal)
        bias = table.float()[buckets.to(table.device)].permute(2, 1, 0).to(table.dtype).contiguous()
        return bias + bias.new_full((length, length), MASKED).tril(-1) if causal else bias

    def attend(self, layer: str, x: Tensor, rows: int, bias: Tensor, memory: Tensor | None = None) -> Tensor:
        name = f"{layer}.{'SelfAttention' if memory is None else 'EncDecAttention'}"
        normed = self.norm(f"{layer}.layer_norm", x)
        keyed = normed if memory is None else memory
        query, key, value = (
            self.linear(f"{name}.{part}", states).view(rows, -1, self.shape.num_heads, self.shape.d_kv).transpose(1, 2)
            for part, states in (("q", normed), ("k", keyed), ("v", keyed))
        )
        # Keys run down the rows: a softmax along a short last dimension is several times slower on a CPU.
        mixed = (key @ query.mT + bias).softmax(-2).mT @ value
        return x.addcmul(self.linear(f"{name}.o", mixed.transpose(1, 2).reshape(len(x), -1)), self.mask(x))

    def feed_forward(self, layer: str, x: Tensor) -> Tensor:
        hidden = self.linear(f"{layer}.DenseReluDense.wi", self.norm(f"{layer}.layer_norm", x)).relu_()
        return x.addcmul(self.linear(f"{layer}.DenseReluDense.wo", hidden), self.mask(x))

    def embed(self, ids: Tensor) -> Tensor:
        x = functional.embedding(ids.flatten(), self.weights["shared.weight"])
        return x * self.mask(x)

    def logits(self, source: Tensor, target: Tensor) -> Tensor:
        """One row for each token of `target`, padding included."""
        rows = len(source)
        x = self.embed(source)
        padding = ((source == PAD) * MASKED).to(x.dtype)[:, None, :, None]
        bias = self.position_bias("encoder", source.shape[1]) + padding
        for block in range(self.shape.num_layers):
            x = self.attend(f"encoder.block.{block}.layer.0", x, rows, bias)
            x = self.feed_forward(f"encoder.block.{block}.layer.1", x)
        memory = self.norm("encoder.final_layer_norm", x)

        x = self.embed(functional.pad(target[:, :-1], (1, 0), value=PAD))
        bias = self.position_bias("decoder", target.shape[1])
        for block in range(self.shape.num_decoder_layers):
            x = self.attend(f"decoder.block.{block}.layer.0", x, rows, bias)
            x = self.attend(f"decoder.block.{block}.layer.1", x, rows, padding, memory)
            x = self.feed_forward(f"decoder.block.{block}.layer.2", x)
        x = self.norm("decoder.final_layer_norm", x)
        return self.linear("shared", x * self.shape.d_model**-0.5)
