"""What a step minimises: the editors' English, a teacher's odds, and the gap between two draws of dropout."""

from dataclasses import dataclass

import torch
from gpu import fused
from t5 import PAD, T5, UNKNOWN, Packed
from torch import Tensor

# The editors' own words keep the rest of the weight.
TEACHER_SHARE = 0.75


@fused
def losses(
    logits: Tensor, wanted: Tensor, taught: Tensor | None, smoothing: float, agreement: float
) -> tuple[Tensor, Tensor]:
    """The sums over real tokens of the whole loss and of the plain cross-entropy. `logits` has one plane a draw."""
    odds = logits.float().log_softmax(-1)
    is_wanted = torch.arange(odds.shape[-1], device=odds.device) == wanted[:, None]
    plain = -(odds * is_wanted).sum(-1).mean(0)
    loss = (1 - smoothing) * plain - smoothing * odds.mean(-1).mean(0)
    if taught is not None:
        loss = (1 - TEACHER_SHARE) * loss - TEACHER_SHARE * (taught.float().softmax(-1) * odds).sum(-1).mean(0)
    if agreement:
        # The Kullback-Leibler divergence, taken both ways, as in R-Drop (Liang et al. 2021).
        loss = loss + agreement * ((odds[0].exp() - odds[1].exp()) * (odds[0] - odds[1])).sum(-1)
    real = wanted != PAD
    return (loss * real).sum(), (plain * real).sum().detach()


@dataclass(frozen=True)
class Objective:
    model: T5
    teacher: T5 | None = None
    smoothing: float = 0
    agreement: float = 0
    # The share of the English so far that the decoder cannot see, which makes it lean on the source.
    hidden: float = 0

    def __call__(self, planes: Tensor) -> tuple[Tensor, Tensor]:
        """The loss to descend, and the batch's plain cross-entropy beside its count of target tokens."""
        batch = Packed(*planes.long())
        wanted = batch.target.flatten()
        with torch.no_grad():
            taught = self.teacher.logits(batch) if self.teacher else None
        draws = 2 if self.agreement else 1
        batch = Packed(*planes.long().repeat(1, draws, 1))
        is_hidden = (torch.rand_like(batch.previous, dtype=torch.float32) < self.hidden) & (batch.previous != PAD)
        logits = self.model.logits(batch._replace(previous=batch.previous.masked_fill(is_hidden, UNKNOWN)))
        loss, plain = losses(logits.view(draws, len(wanted), -1), wanted, taught, self.smoothing, self.agreement)
        return loss / len(wanted), torch.stack([plain, (wanted != PAD).sum()])
