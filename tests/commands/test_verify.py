import codecs
import json

import pytest
from django.core.management import call_command
from hypothesis import given
from hypothesis import strategies as st

from games.engine.record import FaultyRecord, read_record
from tests.engine.test_vectors import VECTORS

SOUND = min(VECTORS, key=lambda vector: len(vector["moves"]) + 99 * (vector["ending"] != "row"))


@pytest.fixture
def verify(tmp_path, capsys):
    """Return the exit code and what is said of each file. No test here may use the database."""

    def run(*contents):
        paths = [tmp_path / f"{n}.json" for n in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            if content is not None:
                path.write_bytes(
                    content if isinstance(content, bytes) else json.dumps(content).encode()
                )
        code = 0
        try:
            call_command("verify", *map(str, paths))
        except SystemExit as stop:
            code = stop.code
        lines = capsys.readouterr().out.splitlines()
        return code, [line.removeprefix(f"{p}: ") for line, p in zip(lines, paths, strict=True)]

    return run


def test_sound_records_in_the_encodings_that_editors_write(verify):
    text = json.dumps(SOUND, indent=2)
    aborted = SOUND | {"moves": SOUND["moves"][:3], "ending": "aborted", "places": None}

    assert verify(
        text.encode(),
        codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
        text.encode("utf-16"),
        aborted,
    ) == (0, ["ok"] * 4)


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        (None, "cannot be read: No such file or directory"),
        (b"\r\n", "not a record: it is empty"),
        (b'{"format": ', "not JSON: Expecting value: line 1 column 12"),
        (b'{"players": ["J\xfcrgen"]}', "not JSON: the text is not in UTF-8"),
        (b"[" * 100_000, "nested too deeply"),
        ([], "a record must be a JSON object"),
        (SOUND | {"format": "madn-record/2"}, '"format" must be "madn-record/1"'),
        (SOUND | {"rules_version": 2}, "rules version 2 is unknown"),
        (SOUND | {"rules": {"play_on": False}}, '"colour_limit" is missing'),
        (SOUND | {"salts": []}, '"salts" must hold one per player'),
        (SOUND | {"secret": "0" * 64}, "the commitment does not match the secret"),
        (SOUND | {"moves": [{"seat": 1, "action": "jump"}]}, "move 1: 'jump' is not an action"),
        (SOUND | {"moves": [{"seat": 9, "action": "draw"}]}, "move 1: there is no seat 9"),
        (SOUND | {"moves": [{"seat": True, "action": "draw"}]}, '"seat" must be a whole number'),
        (SOUND | {"moves": SOUND["moves"] * 2}, "is not allowed: game over"),
        (SOUND | {"moves": SOUND["moves"][:-1]}, "but the replay has not ended"),
        (SOUND | {"ending": "aborted", "places": None}, 'but the replay ends by "row"'),
        (SOUND | {"places": [4, 4]}, "the places are given as [4, 4], but should be"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_faulty_record_is_named_among_sound_ones(verify, content, fault):
    code, (first, second) = verify(content, SOUND)

    assert (code, second) == (1, "ok")
    assert fault in first


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=6,
)


@given(st.sampled_from(["rules", "secret", "salts", "moves", "ending", "places"]), json_values)
def test_any_other_value_is_a_named_fault(key, value):
    if value != SOUND[key]:
        with pytest.raises(FaultyRecord):
            read_record(SOUND | {key: value}).verify()
