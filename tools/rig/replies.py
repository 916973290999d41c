"""Holds the replies that `npm run check:chat` got in the page against transformers' own."""

import json
import sys

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from .paths import SMOLLM2
from .smollm2 import NAME

tokenizer = AutoTokenizer.from_pretrained(NAME)
model = AutoModelForCausalLM.from_pretrained(NAME, dtype=torch.float32)

differences = 0
for ours in json.loads((SMOLLM2 / "replies.json").read_text()):
    prompt = tokenizer.apply_chat_template(
        ours["messages"], add_generation_prompt=True, return_tensors="pt", return_dict=True
    )
    length = prompt["input_ids"].shape[1]
    tokens = model.generate(**prompt, do_sample=False, max_new_tokens=ours["generatedTokens"])
    theirs = tokenizer.decode(tokens[0, length:], skip_special_tokens=True)
    agrees = (length, theirs) == (ours["promptTokens"], ours["reply"])
    differences += not agrees
    print("Same" if agrees else "DIFFERENT", f"after {length} prompt tokens: {theirs!r}")
sys.exit(differences)
