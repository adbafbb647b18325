"""The network of train.py, in PyTorch. It is small, since a processor has to run it."""

from pathlib import Path
from typing import Any

import torch
from numpy.typing import NDArray
from torch import nn

Array = NDArray[Any]


class Network:
    def __init__(self) -> None:
        torch.manual_seed(0)
        # Batches this small gain little from more threads.
        torch.set_num_threads(1)
        # Every line of four lies within a window of 4x4 cells, and the board has 12 such windows.
        self.layers = nn.Sequential(
            *(nn.Conv2d(2, 64, kernel_size=4), nn.ReLU(), nn.Flatten()),
            *(nn.Linear(12 * 64, 256), nn.ReLU()),
            *(nn.Linear(256, 128), nn.ReLU()),
            nn.Linear(128, 7 + 1),
        )
        self.optimizer = torch.optim.AdamW(self.layers.parameters(), weight_decay=0.05, fused=True)

    def forward(self, observations: Array) -> tuple[torch.Tensor, torch.Tensor]:
        """A logit for each column, and the value."""
        outputs = self.layers(torch.from_numpy(observations.astype("float32")).permute(0, 3, 1, 2))
        return outputs[:, :7], outputs[:, 7].tanh()

    def evaluate(self, observations: Array, masks: Array) -> tuple[Array, Array]:
        with torch.inference_mode():
            logits, values = self.forward(observations)
            return logits.softmax(dim=1).numpy(), values.numpy()

    def learn(self, observations: Array, policies: Array, targets: Array, rate: float) -> None:
        logits, values = self.forward(observations)
        loss = nn.functional.cross_entropy(logits, torch.from_numpy(policies.copy()))
        loss += nn.functional.mse_loss(values, torch.from_numpy(targets))
        self.optimizer.param_groups[0]["lr"] = rate
        self.optimizer.zero_grad()
        torch.autograd.backward(loss)
        self.optimizer.step()

    def save(self, folder: Path) -> None:
        torch.save(self.layers.state_dict(), folder / "network.pt")
