"""The model's tokens, and the prompts made of them. src/models/built-in/prompts.ts has the same."""

import re
from collections.abc import Sequence
from functools import lru_cache

WHOLE_NUMBERS = 200
UNKNOWN, END = "<unk>", "<end>"
WORDS = ("?", " How?", " from", "Yes", "No", " +", " -", " *", " /", "/", "-", "(", " (", ")")
NUMBERS = [space + str(number) for space in ("", " ") for number in range(WHOLE_NUMBERS)]
TOKENS = [UNKNOWN, END, *WORDS, *NUMBERS]
IDS = {token: index for index, token in enumerate(TOKENS)}

# Larger numbers take several tokens. Python, JavaScript and Rust read this pattern alike.
PIECE = r" ?(?:1[0-9][0-9]|[1-9]?[0-9])| How\?| from|Yes|No| [-+*/(]|[\s\S]"
_pieces = re.compile(PIECE).findall

Fraction = Sequence[int]


@lru_cache(maxsize=1 << 18)
def encode(text: str) -> list[int]:
    return [IDS.get(piece, IDS[UNKNOWN]) for piece in _pieces(text)]


def _number(number: Fraction) -> str:
    numerator, denominator = number
    return str(numerator) if denominator == 1 else f"{numerator}/{denominator}"


def _operand(number: Fraction) -> str:
    text = _number(number)
    return text if text.isdigit() else f"({text})"


def verdict_prompt(state: Sequence[Fraction], target: int) -> str:
    return f"{target} from {' '.join(map(_number, state))}?"


# A step's prompt is the verdict's and then this, so that both share one cached prefix.
STEP_SUFFIX = " How?"


def step(left: Fraction, sign: str, right: Fraction) -> str:
    return f"{_operand(left)} {sign} {_operand(right)}"


def tokenizer_json() -> dict[str, object]:
    """The contents of tokenizer.json, in the format of Hugging Face's tokenizers."""
    return {
        "version": "1.0",
        "added_tokens": [],
        "pre_tokenizer": {
            "type": "Split",
            "pattern": {"Regex": PIECE},
            "behavior": "Isolated",
            "invert": False,
        },
        "decoder": {"type": "Fuse"},
        "model": {"type": "WordLevel", "vocab": IDS, "unk_token": UNKNOWN},
    }
