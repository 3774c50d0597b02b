"""Teaches the entailment model what writers count as a change, through low-rank updates."""

import random
from collections.abc import Sequence

import torch
from torch import Tensor, nn

from revlsp_models.entailment.reader import Reader
from revlsp_models.entailment.training.examples import Example

_RANK = 16
_TOP_LAYERS = 8
_EPOCHS = 2
_LEARNING_RATE = 1e-3
_BATCH_TOKENS = 768
_BATCHES_A_STEP = 2
# Queries and keys stay as they are, because the relative positions are projected through them.
_ADAPTED = {
    "attention.value": "attention.self.value_proj",
    "mix": "attention.output.dense",
    "widen": "intermediate.dense",
    "narrow": "output.dense",
}


def train_adapter(reader: Reader, examples: Sequence[Example]) -> dict[str, Tensor]:
    """Adapt `reader` in place, and return the factors by the checkpoint's names."""
    torch.manual_seed(0)
    rng = random.Random(0)
    updates = _attach(reader)
    parameters = [factor for update in updates.values() for factor in (update.down, update.up)]
    pairs = [example.edit.questions[0][:2] for example in examples]
    batches = list(reader.batches(pairs, _BATCH_TOKENS))
    order = [batch for _ in range(_EPOCHS) for batch in rng.sample(batches, len(batches))]
    steps = len(order) // _BATCHES_A_STEP
    optimizer = torch.optim.AdamW(parameters, _LEARNING_RATE)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (0.05 * steps), 1 - step / steps)
    )
    for number, (indices, ids) in enumerate(order, 1):
        _loss(reader.logits(ids), [examples[index] for index in indices]).backward()
        if number % _BATCHES_A_STEP == 0:
            nn.utils.clip_grad_norm_(parameters, 1.0)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
    return {
        f"{name}.{part}": factor.detach().half().cpu()
        for name, update in updates.items()
        for part, factor in (("down", update.down), ("up", update.up))
    }


class _LowRank(nn.Module):
    def __init__(self, base: nn.Linear) -> None:
        super().__init__()
        self.base = base
        self.down = nn.Parameter(torch.randn(_RANK, base.in_features) / base.in_features**0.5)
        self.up = nn.Parameter(torch.zeros(base.out_features, _RANK))

    def forward(self, states: Tensor) -> Tensor:
        output: Tensor = self.base(states)
        return output + states @ self.down.T.to(states.dtype) @ self.up.T.to(states.dtype)


def _attach(reader: Reader) -> dict[str, _LowRank]:
    updates = {}
    for index, layer in list(enumerate(reader.network.layers))[-_TOP_LAYERS:]:
        for path, name in _ADAPTED.items():
            base = layer.get_submodule(path)
            assert isinstance(base, nn.Linear)
            update = _LowRank(base).to(base.weight.device)
            layer.set_submodule(path, update)
            updates[f"deberta.encoder.layer.{index}.{name}"] = update
    return updates


def _loss(logits: Tensor, examples: Sequence[Example]) -> Tensor:
    """The meaning is kept if both directions entail, and the edit is macro if one contradicts."""
    probabilities = logits.softmax(-1)
    kept = probabilities[..., 0].prod(-1)
    consistent = (1 - probabilities[..., 2]).prod(-1)
    by_type = torch.stack([kept, consistent - kept, 1 - consistent], -1).clamp_min(1e-6)
    accepted = by_type.new_tensor(
        [
            (not one.changed, one.changed and not one.macro, one.changed and one.macro is not False)
            for one in examples
        ]
    )
    return -(by_type * accepted).sum(-1).log().sum()
