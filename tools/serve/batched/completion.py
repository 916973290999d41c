"""One chat completion, from OpenAI's request to its chunks. It has no masks and no top-p."""

import queue
import random
from collections.abc import Iterator
from typing import Any

import torch

from batched.scheduler import Sequence

Json = dict[str, Any]
# Some templates tell the model today's date, which would change its replies from day to day.
DATE = "01 January 2026"


class Completion:
    def __init__(self, request: Json, tokenizer: Any, thinking: bool, context: int) -> None:
        self.tokenizer = tokenizer
        self.stop: list[str] = request.get("stop", [])
        self.top_logprobs: int = request.get("top_logprobs", 0)
        prompt = tokenizer.apply_chat_template(
            request["messages"],
            add_generation_prompt=request["messages"][-1]["role"] != "assistant",
            continue_final_message=request["messages"][-1]["role"] == "assistant",
            tokenize=False,
            strftime_now=lambda _format: DATE,
            **{"enable_thinking": thinking, **request.get("chat_template_kwargs", {})},
        )
        tokens: list[int] = tokenizer.encode(prompt, add_special_tokens=False)
        self.prompt_tokens = len(tokens)
        if self.prompt_tokens >= context:
            raise ValueError(f"The prompt exceeds the context length of {context} tokens.")
        self.sequence = Sequence(
            tokens,
            min(request.get("max_tokens", context), context - len(tokens)),
            request.get("temperature", 1),
            random.Random(request.get("seed")),
            self._take,
        )
        self.is_wanted = True
        self.logprobs: list[Json] = []
        self._steps: queue.SimpleQueue[tuple[str, str | None]] = queue.SimpleQueue()

    def _take(self, token: int, logits: torch.Tensor) -> bool:
        if self.top_logprobs:
            chances, others = logits.log_softmax(0).topk(self.top_logprobs)
            top = [
                {"token": self.tokenizer.decode([other]), "logprob": chance}
                for chance, other in zip(chances.tolist(), others.tolist(), strict=True)
            ]
            self.logprobs.append({"token": self.tokenizer.decode([token]), "top_logprobs": top})
        written = self.sequence.tokens[self.prompt_tokens :]
        text: str = self.tokenizer.decode(written, skip_special_tokens=True)
        ends = [text.index(mark) for mark in self.stop if mark in text]
        reason = None
        if ends or token == self.tokenizer.eos_token_id:
            reason = "stop"
        elif len(written) >= self.sequence.max_tokens:
            reason = "length"
        self._steps.put((text[: min(ends, default=None)], reason))
        return reason is None and self.is_wanted

    def pieces(self) -> Iterator[tuple[str, str | None]]:
        """Yield the reply's new text, and with the last of it why the reply ended."""
        # The end may yet turn out to begin a stop string, or hold part of a character.
        held_back = max(map(len, self.stop), default=0) + 4
        sent, reason = 0, None
        while reason is None:
            text, reason = self._steps.get()
            end = len(text) if reason else max(sent, len(text) - held_back)
            yield text[sent:end], reason
            sent = end

    def usage(self) -> Json:
        return {
            "prompt_tokens": self.prompt_tokens,
            "completion_tokens": len(self.sequence.tokens) - self.prompt_tokens,
            "prompt_tokens_details": {"cached_tokens": self.sequence.reused},
        }
