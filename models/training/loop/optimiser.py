"""Muon for the layers' matrices, and AdamW for the embeddings, gains and position biases."""

import torch
from t5 import Shape, Weights
from torch import Tensor

MOMENTUM = 0.95
WEIGHT_DECAY = 0.1
# Keller Jordan's quintic, which drives every singular value towards 1 in five steps.
NEWTON_SCHULZ = (3.4445, -4.775, 2.0315)


def orthogonalised(matrix: Tensor) -> Tensor:
    if matrix.shape[0] > matrix.shape[1]:
        return orthogonalised(matrix.T).T
    linear, cubic, quintic = NEWTON_SCHULZ
    x = matrix / (torch.linalg.vector_norm(matrix) + 1e-12)
    for _ in range(5):
        gram = x @ x.T
        x = torch.addmm(x, torch.addmm(gram, gram, gram, beta=cubic, alpha=quintic), x, beta=linear)
    result: Tensor = x
    return result


class Optimiser:
    """Keeps the weights in float32, and `working` copies in the precision of the forward and backward passes."""

    def __init__(self, shape: Shape, weights: Weights, precision: torch.dtype) -> None:
        self.shape = shape
        self.weights = weights
        self.working = {name: weight.to(precision, copy=True).requires_grad_() for name, weight in weights.items()}
        biases = [weight for name, weight in weights.items() if "relative_attention_bias" in name]
        gains = [weight for weight in weights.values() if weight.ndim == 1]
        self.adam = torch.optim.AdamW(
            [
                {"params": [weights["shared.weight"]], "pace": 10, "weight_decay": 0.01},
                {"params": biases, "pace": 8, "weight_decay": 0},
                {"params": gains, "pace": 1, "weight_decay": 0},
            ],
            betas=(0.9, 0.98),
            fused=True,
        )
        self.momenta = {
            name: torch.zeros_like(weight)
            for name, weight in weights.items()
            if weight.ndim == 2 and name != "shared.weight" and "relative_attention_bias" not in name
        }

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for name, weight in self.weights.items():
            working = self.working[name]
            assert working.grad is not None
            gradient, working.grad = working.grad.float(), None
            if name not in self.momenta:
                weight.grad = gradient
                continue
            ahead = gradient.lerp_(self.momenta[name].lerp_(gradient, 1 - MOMENTUM), MOMENTUM)
            # An update has a root mean square of 0.2, as Adam's has. T5 folds the attention's scale into the queries.
            size = 0.2 * max(weight.shape) ** 0.5 * (self.shape.d_kv**-0.5 if name.endswith(".q.weight") else 1)
            update = orthogonalised(ahead.to(working.dtype)).contiguous().float()
            weight.mul_(1 - rate * WEIGHT_DECAY).add_(update, alpha=-rate * size)
        for group in self.adam.param_groups:
            group["lr"] = rate * group["pace"]
        self.adam.step()
        for name, weight in self.weights.items():
            self.working[name].copy_(weight)
