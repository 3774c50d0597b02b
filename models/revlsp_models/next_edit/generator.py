"""The generator: T5 fills the labelled span alone, so the rest of the sentence cannot suffer."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch import nn

from revlsp.suggestions.words import Change, changed, split
from revlsp_models.next_edit.backbone import PAD, SENTINELS, Backbone, Batch, Voice

CONTEXT = 9
"""Words on each side of the span."""
_RANK = 16
_LONGEST_FILL = 6
_GAP, _CLOSE, _OLD = SENTINELS


class Site(NamedTuple):
    """A change at its place. Its text is empty until the generator has filled it."""

    words: Sequence[str]
    change: Change
    voice: Voice = Voice()


class Generator(nn.Module):
    def __init__(self, backbone: Backbone) -> None:
        super().__init__()
        self.backbone = backbone
        self.t5 = backbone.adapted(backbone.t5, _RANK)

    def forward(self, batch: Batch) -> torch.Tensor:
        """The loss."""
        with self.backbone.autocast():
            encoded = encode(self.t5, batch["inputs"])
            return -likelihoods(self.t5, encoded, batch["fills"]).mean()

    def fill(self, sites: Sequence[Site]) -> list[tuple[str, float]]:
        """The likeliest text for each span, and its log probability."""
        encoded = encode(self.t5, self.backbone.padded([self._prompt(site) for site in sites]))
        fills = decode(self.t5, encoded, [PAD, _GAP], _CLOSE, _LONGEST_FILL)
        return [(self.backbone.text(pieces), score) for pieces, score in fills]

    def size(self, site: Site) -> int:
        return len(self._prompt(site))

    def batch(self, sites: Sequence[Site]) -> Batch:
        fills = []
        for words, change, _ in sites:
            new = changed(words, change)[change.start :][: len(split(change.text))]
            fills.append([*self.backbone.pieces(new), _CLOSE])
        prompts = [self._prompt(site) for site in sites]
        return {"inputs": self.backbone.padded(prompts), "fills": self.backbone.padded(fills)}

    def _prompt(self, site: Site) -> list[int]:
        words, (start, end, _), voice = site
        old = self.backbone.pieces(words[start:end])
        text = gapped(self.backbone, words, start, end)
        return self.backbone.voiced([*text, _OLD, *old] if old else text, voice)[0]


class Encoded(NamedTuple):
    states: torch.Tensor
    mask: torch.Tensor


def gapped(backbone: Backbone, words: Sequence[str], start: int, end: int) -> list[int]:
    left, right = words[max(0, start - CONTEXT) : start], words[end : end + CONTEXT]
    return [*backbone.pieces(left), _GAP, *backbone.pieces(right)]


def encode(t5: Any, inputs: torch.Tensor) -> Encoded:
    mask = inputs != PAD
    return Encoded(t5.encoder(input_ids=inputs, attention_mask=mask).last_hidden_state, mask)


def likelihoods(t5: Any, encoded: Encoded, fills: torch.Tensor) -> torch.Tensor:
    """The log probability of each fill, which ends in the closing sentinel."""
    fills = fills[:, : int((fills != PAD).sum(1).max())]
    opening = fills.new_tensor([PAD, _GAP]).expand(len(fills), -1)
    states = _decoder(t5, encoded, torch.cat([opening, fills[:, :-1]], 1), use_cache=False)
    # The output layer is most of the decoder's work, so padding stays out of it.
    is_real = fills != PAD
    scores = _scores(t5, states.last_hidden_state[:, 1:][is_real])
    chosen = scores.gather(1, fills[is_real, None])[:, 0]
    return chosen.new_zeros(fills.shape).masked_scatter(is_real, chosen).sum(1)


def decode(
    t5: Any, encoded: Encoded, opening: Sequence[int], closing: int, longest: int
) -> list[tuple[list[int], float]]:
    """Greedy decoding. A text that does not close in time has probability 0."""
    step = torch.tensor([opening] * len(encoded.states), device=encoded.states.device)
    is_open = torch.ones(len(step), dtype=torch.bool, device=step.device)
    totals, cache = torch.zeros_like(is_open, dtype=torch.float32), None
    written: list[torch.Tensor] = []
    while is_open.any() and len(written) <= longest:
        output = _decoder(t5, encoded, step, cache=cache, use_cache=True)
        scores, pieces = _scores(t5, output.last_hidden_state[:, -1]).max(-1)
        totals += scores * is_open
        is_open &= pieces != closing
        written.append(pieces * is_open)
        step, cache = pieces[:, None], output.cache
    rows = torch.stack(written, 1).tolist()
    return [
        ([piece for piece in row if piece != PAD], total)
        for row, total in zip(rows, totals.masked_fill(is_open, -torch.inf).tolist(), strict=True)
    ]


def _decoder(t5: Any, encoded: Encoded, pieces: torch.Tensor, **caching: object) -> Any:
    return t5.decoder(
        input_ids=pieces,
        encoder_hidden_states=encoded.states,
        encoder_attention_mask=encoded.mask,
        **caching,
    )


def _scores(t5: Any, states: torch.Tensor) -> torch.Tensor:
    logits: torch.Tensor = t5.lm_head(states * t5.config.d_model**-0.5)
    return logits.float().log_softmax(-1)
