"""Telling the model whose edits it predicts: a tag for each user, and a cluster of like users."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass

from revlsp.suggestions.edits import Shares
from revlsp_models.next_edit.backbone import Backbone

_THRESHOLD = 0.01
_NAMES = (
    *("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"),
    *("twelve", "thirteen", "fourteen", "fifteen", "sixteen"),
)


@dataclass(frozen=True, slots=True)
class Clusters:
    """Birch's subclusters of users: the centre of each, and its cluster's number in words."""

    centres: Sequence[Sequence[float]] = ()
    names: Sequence[str] = ()

    @classmethod
    def fit(cls, users: Sequence[Shares]) -> "Clusters":
        from sklearn.cluster import Birch  # Slow to import, and serving does not need it.

        birch = Birch(threshold=_THRESHOLD, n_clusters=len(_NAMES)).fit(users)
        names = [_NAMES[label] for label in birch.subcluster_labels_]
        return cls(birch.subcluster_centers_.round(4).tolist(), names)

    def nearest(self, shares: Sequence[float] | None) -> str:
        if not (shares and self.centres):
            return ""
        distances = [math.dist(shares, centre) for centre in self.centres]
        return self.names[distances.index(min(distances))]


def tag_of(user: str, backbone: Backbone) -> str:
    """Two words drawn from the vocabulary, always the same for one user."""
    pieces = sorted(backbone.tokenizer.get_vocab())
    words = [piece[1:] for piece in pieces if piece[0] == "▁" and piece[1:].isalpha()]
    return " ".join(random.Random(user).sample(words, 2))
