"""Dense vectors for the table, boiled down from much larger ones."""

import numpy as np
import torch
from scipy import sparse
from sklearn.utils.extmath import randomized_svd

from players.local.encoder import Encoder
from players.local.table import Floats, unit
from scripts.local_ai.links import Matrix
from scripts.local_ai.store import CACHE, remembered

_COMMON = 8000


def principal(vectors: Floats, width: int, whiten: float = 0.25) -> Floats:
    """Unit vectors on the main axes. `whiten` keeps the first few axes from drowning the rest."""
    centred = vectors - vectors.mean(axis=0)
    variances, axes = np.linalg.eigh(centred.T @ centred)
    return unit(centred @ (axes[:, -width:] / variances[-width:] ** (whiten / 2))[:, ::-1])


def factored(links: Matrix, width: int) -> Floats:
    """Vectors that are close for words with the same links."""
    left, values, _ = randomized_svd(unit_rows(links), width, n_iter=3, random_state=0)
    return unit(left * np.sqrt(values))


def unit_rows(links: Matrix) -> Matrix:
    lengths = np.sqrt(links.power(2).sum(axis=1)) + 1e-9
    return Matrix(sparse.diags_array(1 / lengths) @ links, dtype=np.float32)


def taught(features: Floats, written: Matrix, width: int) -> Floats:
    """A projection under which cues lie near their written associations.

    It is learnt on the few thousand words with lists and applied to all, which is how the lists
    come to serve words that have none.
    """
    torch.manual_seed(0)
    cues = np.flatnonzero(np.diff(written.indptr))
    answers = np.unique(written.indices)
    wanted = torch.from_numpy(written[cues][:, answers].toarray() ** 2)
    wanted /= wanted.sum(dim=1, keepdim=True)
    inputs = torch.from_numpy(features)
    start = torch.eye(features.shape[1], width)
    change = torch.zeros_like(start, requires_grad=True)
    popularity = wanted.mean(dim=0).log().requires_grad_()
    itself = torch.from_numpy(cues[:, None] == answers)
    optimiser = torch.optim.AdamW([{"params": [change]}, {"params": [popularity]}], lr=0.01)

    def project(rows: np.ndarray) -> torch.Tensor:
        noisy = inputs[rows] * (torch.rand(len(rows), inputs.shape[1]) > 0.15)
        return torch.nn.functional.normalize(noisy @ (start + change))

    for _ in range(60):
        optimiser.zero_grad()
        cosine = project(cues) @ project(answers).T
        logits = (14 * cosine + popularity).masked_fill(itself, -30)
        torch.nn.functional.cross_entropy(logits, wanted).backward()
        optimiser.step()
    return principal(unit(features @ (start + change).detach().numpy()), width, whiten=0)


def smoothed(vectors: Floats, links: Matrix, pull: float) -> Floats:
    """Each vector moved towards those of the words that it is linked with, either way."""
    both = links + 0.5 * links.T
    total = both.sum(axis=1)[:, None]
    moved = unit(vectors + pull * unit(both @ vectors) * total / (total + 4))
    return unit(moved - moved.mean(axis=0))


def crowding(vectors: Floats) -> Floats:
    """Each word's mean similarity to its nearest forty among the commonest words."""
    blocks = (block @ vectors[:_COMMON].T for block in np.array_split(vectors, 32))
    return np.concatenate([-np.partition(-near, 40)[:, :40].mean(axis=1) for near in blocks])


def bridge(words: list[str], vectors: Floats) -> Floats:
    """A ridge regression from the run-time encoder's vectors to `vectors`."""
    encoder = Encoder(CACHE / "models")
    encoded = remembered("encoder", words, lambda batch: np.array([*map(encoder.encode, batch)]))
    inputs = np.column_stack((encoded, np.ones(len(words), dtype=np.float32)))
    return np.linalg.solve(inputs.T @ inputs + np.eye(inputs.shape[1]), inputs.T @ vectors)
