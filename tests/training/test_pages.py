import numpy as np

from layoutstudio.engine.pictures.features import atom_features, matrix, pair_features
from layoutstudio.engine.pictures.priors import LINKS_FILE, link_chances
from layoutstudio.engine.runtime import open_session
from layoutstudio.training.pages.__main__ import train
from layoutstudio.training.pages.examples import known_pages


def test_made_up_pages_are_labelled_truly_and_teach_the_trees(tmp_path):
    pages = list(known_pages(1003))
    pairs = [pair_features(page.atoms, atom_features(page.atoms)) for page in pages]
    links = np.concatenate([page.links for page in pages])
    assert np.mean([owner >= 0 for page in pages for owner in page.owners[page.atoms.is_line]]) > 0.95
    assert (np.vstack([link_chances(each) for each in pairs]).argmax(1) == links).mean() > 0.85
    train(pages * 4, tmp_path)
    (chances,) = open_session(tmp_path / LINKS_FILE).run(None, {"features": np.vstack([matrix(x) for x in pairs])})
    assert (chances.argmax(1) == links).mean() > 0.9
