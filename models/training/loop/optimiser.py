"""Muon for the layers' matrices, and AdamW for the embeddings, gains and position biases."""

from collections import defaultdict
from dataclasses import dataclass

import torch
from t5 import Shape, Weights
from torch import Tensor

MOMENTUM = 0.95
# Keller Jordan's quintic, which drives every singular value towards 1 in five steps.
NEWTON_SCHULZ = (3.4445, -4.775, 2.0315)


def orthogonalised(matrices: Tensor) -> Tensor:
    if matrices.shape[1] > matrices.shape[2]:
        return orthogonalised(matrices.mT).mT
    linear, cubic, quintic = NEWTON_SCHULZ
    x: Tensor = matrices / (torch.linalg.vector_norm(matrices, dim=(1, 2), keepdim=True) + 1e-12)
    for _ in range(5):
        gram = x @ x.mT
        x = torch.baddbmm(x, torch.baddbmm(gram, gram, gram, beta=cubic, alpha=quintic), x, beta=linear)
    return x


@dataclass
class Stack:
    """Matrices of one shape, which take their step together."""

    names: list[str]
    weights: Tensor
    working: Tensor
    momenta: Tensor
    # An update's length, as a multiple of the rate.
    size: float


class Optimiser:
    """Keeps `weights` in float32, and `working` copies in the precision of the forward and backward passes."""

    def __init__(self, shape: Shape, weights: Weights, precision: torch.dtype, weight_decay: float) -> None:
        self.weight_decay = weight_decay
        self.weights = weights
        self.working = {name: weight.to(precision, copy=True) for name, weight in weights.items()}
        biases = [name for name in weights if "relative_attention_bias" in name]
        gains = [name for name, weight in weights.items() if weight.ndim == 1]
        self.others = ["shared.weight", *biases, *gains]

        alike = defaultdict(list)
        for name, weight in weights.items():
            if name not in self.others:
                # An update has a root mean square of 0.2, as Adam's has. T5 folds attention's scale into the queries.
                size = 0.2 * max(weight.shape) ** 0.5 * (shape.d_kv**-0.5 if name.endswith(".q.weight") else 1)
                alike[weight.shape, size].append(name)
        self.stacks = []
        for (_, size), names in alike.items():
            stacked = torch.stack([weights[name] for name in names])
            stack = Stack(names, stacked, stacked.to(precision, copy=True), torch.zeros_like(stacked), size)
            self.stacks.append(stack)
            for at, name in enumerate(names):
                weights[name], self.working[name] = stack.weights[at], stack.working[at].detach()
        for working in self.working.values():
            working.requires_grad_()

        # Rates are tensors, which a step recorded on a GPU reads anew at each replay.
        self.rate = weights["shared.weight"].new_zeros(())
        self.adam = torch.optim.AdamW(
            [
                {
                    "params": [weights[name] for name in names],
                    "lr": self.rate.clone(),
                    "pace": pace,
                    "weight_decay": decay,
                }
                for names, pace, decay in ((["shared.weight"], 10, 0.01), (biases, 8, 0), (gains, 1, 0))
            ],
            betas=(0.9, 0.98),
            fused=True,
            capturable=self.rate.is_cuda,
        )

    def step(self, loss: Tensor) -> None:
        gradients = dict(zip(self.working, torch.autograd.grad(loss, list(self.working.values())), strict=True))
        with torch.no_grad():
            for stack in self.stacks:
                gradient = torch.stack([gradients[name] for name in stack.names]).float()
                ahead = gradient.lerp_(stack.momenta.lerp_(gradient, 1 - MOMENTUM), MOMENTUM)
                update = orthogonalised(ahead.to(stack.working.dtype))
                stack.weights.mul_(1 - self.rate * self.weight_decay).addcmul_(update, self.rate, value=-stack.size)
                stack.working.copy_(stack.weights)
            for name in self.others:
                self.weights[name].grad = gradients[name].float().contiguous()
            for group in self.adam.param_groups:
                group["lr"].copy_(self.rate * group["pace"])
            self.adam.step()
            for name in self.others:
                self.working[name].copy_(self.weights[name])
