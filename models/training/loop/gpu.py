"""What keeps a CUDA device busy on a model this small. Elsewhere these leave a function as it is."""

from collections.abc import Callable

import torch
from torch import Tensor
from torch.nn.attention import SDPBackend, sdpa_kernel

type Step = Callable[[Tensor], None]


def fused[**P, R](function: Callable[P, R]) -> Callable[P, R]:
    """Compiles element-wise work into few kernels."""
    return torch.compile(function, dynamic=False) if torch.cuda.is_available() else function


def replayed(step: Step, device: torch.device) -> Step:
    """Records the step's kernels once for each shape of batch, since launching them takes longer than running them."""
    if device.type != "cuda":
        return lambda batch: step(batch.to(device))
    graphs: dict[torch.Size, tuple[torch.cuda.CUDAGraph, Tensor]] = {}

    def replay(batch: Tensor) -> None:
        if batch.shape in graphs:
            graph, slot = graphs[batch.shape]
            slot.copy_(batch)
            graph.replay()
            return
        graph, slot = graphs[batch.shape] = torch.cuda.CUDAGraph(), batch.to(device)
        # Only this kernel gives the position bias its gradient.
        with sdpa_kernel(SDPBackend.EFFICIENT_ATTENTION):
            # The first batch takes its step unrecorded, which compiles and allocates what a recording cannot.
            step(slot)
            with torch.cuda.graph(graph):
                step(slot)

    return replay
