"""How llama.cpp's server is started, from either of its two packages."""

import json
import os
import socket
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NoReturn

import toolchain
from console import ServeError

# The server has no authentication, so it must stay off the network.
HOST = "127.0.0.1"

ENGINES = ("conda", "wheel")


@dataclass(frozen=True)
class Settings:
    weights: str
    alias: str
    port: int
    threads: int
    parallel: int
    context: int
    # llama.cpp drops unlikely tokens before it samples, and the page does not.
    all_tokens: bool
    host: str = HOST
    # At llama.cpp's 0.1, prompts that merely open alike take over each other's
    # slot, and the rest of each prefix is recomputed on every request.
    slot_similarity: float = 0.8
    # Holds prompts evicted from their slots; llama.cpp would allow 8 GiB.
    prompt_cache_mib: int = 1024
    # Qwen3 would otherwise spend a short reply's tokens on thinking.
    thinking: bool = False


def check_port(port: int) -> None:
    """Fail now, rather than after minutes of downloading."""
    with socket.socket() as probe:
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((HOST, port))
        except OSError as error:
            raise ServeError(
                f"cannot listen on {HOST}:{port} ({error.strerror}); choose another with --port"
            ) from error


def install(engine: str) -> Path:
    """Return the program that runs this engine."""
    if engine == "wheel":
        return toolchain.program(toolchain.WHEEL_SERVER, "python")
    return toolchain.program(toolchain.CONDA_SERVER, "llama-server")


def become(engine: str, settings: Settings) -> NoReturn:
    """Replace this process, so that signals reach the server itself."""
    program = str(install(engine))
    if engine == "wheel":
        script = Path(__file__).with_name("embedded_server.py")
        arguments = ["-I", str(script), json.dumps(asdict(settings))]
    else:
        arguments = _flags(settings)
    # Both builds use OpenMP, whose threads spin regardless of --poll. That
    # gains little on idle cores and nearly halves decoding on shared ones.
    env = {"OMP_WAIT_POLICY": "passive", **os.environ}
    os.execve(program, [program, *arguments], env)


def _flags(settings: Settings) -> list[str]:
    return [
        *("--model", settings.weights, "--alias", settings.alias),
        *("--host", settings.host, "--port", str(settings.port)),
        *("--threads", str(settings.threads), "--poll", "0"),
        *("--parallel", str(settings.parallel)),
        *("--ctx-size", str(settings.context * settings.parallel)),
        *("--slot-prompt-similarity", str(settings.slot_similarity)),
        *("--cache-ram", str(settings.prompt_cache_mib)),
        *("--reasoning", "on" if settings.thinking else "off"),
        *(("--top-k", "0", "--min-p", "0") if settings.all_tokens else ()),
        "--no-ui",
        "--offline",
    ]
