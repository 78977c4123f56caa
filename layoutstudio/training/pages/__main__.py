"""Trains the detector's priors: `python -m layoutstudio.training.pages --help`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import lightgbm
import numpy as np
import typer

from layoutstudio.engine.pictures.features import atom_features, matrix, pair_features, role_features
from layoutstudio.engine.pictures.priors import LINKS_FILE, ROLES_FILE, BlockRole, LineLink
from layoutstudio.engine.tokens import Floats, Ints
from layoutstudio.training.trees import SHARED_PARAMETERS, as_onnx

from .examples import KnownAtoms, known_pages

PARAMETERS = {
    **SHARED_PARAMETERS,
    "objective": "multiclass",
    "learning_rate": 0.14,
    "num_leaves": 20,
    "min_data_in_leaf": 25,
    "min_sum_hessian_in_leaf": 0.5,
    "feature_fraction": 0.25,
    "lambda_l2": 5,
    "max_delta_step": 2,
}
LINK_ROUNDS, ROLE_ROUNDS = 110, 60
CELL_SHARE = 0.35  # of the atoms of tables and figures that are trained on, as they outnumber the rest


def train(pages: Sequence[KnownAtoms], out: Path) -> None:
    rng, described = np.random.default_rng(0), [atom_features(page.atoms) for page in pages]
    roles = np.concatenate([page.roles for page in pages])
    sampled = ~np.isin(roles, [BlockRole.TABLE, BlockRole.FIGURE]) | (rng.random(len(roles)) < CELL_SHARE)
    starts = np.cumsum([0, *(len(page.atoms) for page in pages)])
    asked = np.concatenate(
        [sampled[start + page.atoms.pairs[:, 0]] for start, page in zip(starts, pages, strict=False)]
    )
    pairs = [matrix(pair_features(page.atoms, own)) for page, own in zip(pages, described, strict=True)]
    links = np.concatenate([page.links for page in pages])
    linker = _boosted(np.vstack(pairs)[asked], links[asked], len(LineLink), LINK_ROUNDS)
    atoms = []
    for page, own, rows in zip(pages, described, pairs, strict=True):
        chances = np.asarray(linker.predict(rows, num_threads=1)) if len(rows) else np.zeros((0, len(LineLink)))
        atoms.append(
            matrix(role_features(page.atoms, own, chances[:, LineLink.JOINED], chances[:, LineLink.NEXT_ITEM]))
        )
    namer = _boosted(np.vstack(atoms)[sampled], roles[sampled], len(BlockRole), ROLE_ROUNDS)
    out.mkdir(parents=True, exist_ok=True)
    for file, booster in ((LINKS_FILE, linker), (ROLES_FILE, namer)):
        (out / file).write_bytes(as_onnx(booster).SerializeToString())
    print(f"{len(pages):,} pages, {asked.sum():,} pairs of lines, {sampled.sum():,} atoms")


def _boosted(rows: Floats, answers: Ints, classes: int, rounds: int) -> lightgbm.Booster:
    return lightgbm.train({**PARAMETERS, "num_class": classes}, lightgbm.Dataset(rows, answers), rounds)


def main(
    out: Annotated[Path, typer.Option("-o", "--out", help="The model's folder.")],
    documents: Annotated[int, typer.Option(min=20, help="How many to make up, of two pages each.")] = 220,
) -> None:
    """Makes up documents, and trains the trees that link lines and name their roles, on one core."""
    train([page for seed in range(documents) for page in known_pages(seed)], out)


if __name__ == "__main__":
    typer.run(main)
