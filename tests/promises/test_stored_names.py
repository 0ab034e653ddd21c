from tests.promises.stored_names import REQUIRED, pinned, stored_names


def test_every_name_that_a_release_stored_is_still_known():
    gone = {line for line in pinned() - stored_names() if not line.endswith(REQUIRED)}
    assert sorted(gone) == [], "Stored games hold these names, so they cannot change"


def test_a_field_that_a_release_did_not_store_has_a_default():
    known = pinned()
    new = (line for line in stored_names() - known if line.endswith(REQUIRED))
    lacking = [line for line in new if line.rpartition(".")[0] in known]
    assert sorted(lacking) == [], "Without a default, stored games would read as damaged"
