"""Serve a Hugging Face chat model on a local OpenAI-compatible endpoint."""

import argparse
import os
import re
import sys
from collections.abc import Callable
from pathlib import Path

import batched_server
import cache
import default_model
import llama_server
import ollama_server
import weights
from console import ServeError, say


def model_name(text: str) -> str:
    # The name becomes a path in the cache, so it must not climb out of it.
    if not re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", text, re.ASCII):
        raise argparse.ArgumentTypeError("expected a Hugging Face name, OWNER/MODEL")
    return text


def between(low: int, high: int) -> Callable[[str], int]:
    def integer(text: str) -> int:
        if not low <= int(text) <= high:
            raise argparse.ArgumentTypeError(f"expected {low} to {high}")
        return int(text)

    return integer


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--model",
        type=model_name,
        metavar="NAME",
        help=f"default: the first available of {', '.join(default_model.CANDIDATES)}",
    )
    parser.add_argument(
        "--quant",
        type=str.lower,
        choices=weights.QUANTS,
        default="q4_0",
        help="weight format (default: %(default)s)",
    )
    parser.add_argument(
        "--engine",
        choices=(*llama_server.ENGINES, "ollama", "batched"),
        default="conda",
        help="llama.cpp's server from conda-forge (default), or from PyPI's third-party "
        "xllamacpp wheel, which uses AVX2 and so is several times faster on x86-64; "
        "conda-forge's Ollama; or PyTorch in 8 bits, which is the fastest for dozens of replies "
        "at once, but needs x86-64 with VNNI and has no masks",
    )
    parser.add_argument(
        "--thinking",
        action="store_true",
        help="let a model think unless a request forbids it, as Ollama always does",
    )
    parser.add_argument(
        "--all-tokens",
        action="store_true",
        help="sample from every token, as the page does, without llama.cpp's top-k and min-p",
    )
    # Small models gain little from more threads than this.
    threads = min(os.cpu_count() or 1, 8)
    for flag, low, high, default, meaning in (
        ("--port", 1, 65535, 8080, f"port on {llama_server.HOST}"),
        ("--threads", 1, 512, threads, "CPU threads"),
        ("--parallel", 1, 256, 4, "slots, each holding one prompt"),
        ("--context", 256, 1 << 20, 2048, "tokens per slot, prompt and reply"),
    ):
        parser.add_argument(
            flag,
            type=between(low, high),
            default=default,
            metavar="N",
            help=f"{meaning} (default: {default})",
        )
    args = parser.parse_args()
    if args.engine == "batched" and args.model is None:
        parser.error("--engine batched needs --model")
    return args


def prepare(args: argparse.Namespace) -> tuple[str, Path]:
    """Install the engine and fetch the model. Return the name to serve it by, and its weights."""
    if args.engine == "batched":
        return f"{args.model.split('/')[1]}-int8", weights.safetensors(args.model)
    if args.engine == "ollama":
        ollama_server.install()
    else:
        llama_server.install(args.engine)
    model = args.model or default_model.choose(args.quant)
    return f"{model.split('/')[1]}-{args.quant}", weights.gguf(model, args.quant)


def main() -> None:
    args = parse_arguments()
    llama_server.check_port(args.port)
    with cache.locked():
        alias, path = prepare(args)
    settings = llama_server.Settings(
        weights=str(path),
        alias=alias,
        port=args.port,
        threads=args.threads,
        parallel=args.parallel,
        context=args.context,
        all_tokens=args.all_tokens,
        thinking=args.thinking,
    )
    say(f"starting {alias} at http://{llama_server.HOST}:{args.port}/v1")
    if args.engine == "batched":
        batched_server.become(settings)
    if args.engine == "ollama":
        ollama_server.become(settings)
    llama_server.become(args.engine, settings)


if __name__ == "__main__":
    try:
        main()
    except (ServeError, OSError) as error:
        say(f"error: {error}")
        sys.exit(1)
    except KeyboardInterrupt:
        say("interrupted; finished steps are kept")
        sys.exit(130)
