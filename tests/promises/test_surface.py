from tests.promises.surface import pinned, surface


def test_all_that_was_offered_still_is_and_all_that_is_offered_is_pinned(tmp_path):
    offered = surface(tmp_path)
    assert sorted(pinned() - offered) == [], "A release offered these, so they must stay"
    assert sorted(offered - pinned()) == [], "Pin these with `python -m tests.promises.surface`"
