import base64
import hashlib
import json
import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from mcp_computer_use.model.firewall import without_blobs
from mcp_computer_use.model.lines import REMOVED

noise = st.builds(
    lambda seed, size: random.Random(seed).randbytes(size), st.integers(), st.integers(300, 3000)
)
ENCODINGS = [
    lambda data: base64.b64encode(data).decode(),
    lambda data: base64.urlsafe_b64encode(data).decode().rstrip("="),
    lambda data: base64.encodebytes(data).decode().strip(),
    lambda data: f"data:image/png;base64,{base64.b64encode(data).decode()}",
    lambda data: data.hex(),
    lambda data: "\0" + data.decode(errors="replace") + "\0",
]


def passed(text):
    return without_blobs(text, Counter())


@given(noise, st.sampled_from(ENCODINGS))
def test_a_blob_goes_and_what_is_around_it_stays_in_text_and_in_json(data, encode):
    text = f"before:\n({encode(data)}), after"

    for result in (passed(text), json.loads(passed(json.dumps(text, ensure_ascii=False)))):
        assert REMOVED.sub("", result) == "before:\n(), after"


@pytest.mark.parametrize(
    "text",
    [
        "data:image/svg+xml;utf8,<svg xmlns='x'><path d='M0 0'/></svg>",
        "DATA:text/plain;charset=utf-8;base64,SGk=",
        base64.b64encode(bytes(1000)).decode(),
        base64.b64encode(b"x" * 999).decode(),
        base64.b64encode(b"Plain words, encoded. " * 20).decode(),
    ],
)
def test_the_note_gives_the_size(text):
    assert passed(text).endswith(f" removed: {len(text):,} characters]")


@pytest.mark.parametrize(
    "text",
    [
        hashlib.sha512().hexdigest(),
        base64.b64encode(hashlib.sha512().digest()).decode(),
        "\n".join(hashlib.sha256(bytes(number)).hexdigest() for number in range(50)),
        "\n".join(hashlib.sha256(bytes(number)).hexdigest().upper() for number in range(50)),
        "Donaudampfschifffahrtselektrizitätenhauptbetriebswerkbauunterbeamtengesellschaft",
        "methionylthreonylthreonylglutaminyl" * 50,
        "AbstractSingletonProxyFactoryBeanProvider" * 10,
        "/usr/share/doc/Some-Package_2/examples" * 20,
        "GATTACA" * 100,
        "3141592653" * 100,
        "-" * 300 + "=" * 300,
        "Raw data: 1,2,3; metadata:a/b,c",
        "\x1b[31mred\x1b[0m\t" * 100,
    ],
)
def test_hashes_long_words_and_rules_are_kept(text):
    assert (passed(text), passed(json.dumps(text))) == (text, json.dumps(text))
