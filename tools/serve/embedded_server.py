"""Usage: embedded_server.py SETTINGS_JSON

Runs llama.cpp's HTTP server from the xllamacpp wheel, under the Python that
has it. The settings are those of llama_server.Settings.
"""

import json
import signal
import sys
from importlib import import_module


def main(settings_json: str) -> None:
    settings = json.loads(settings_json)
    # Imported by name so that this file type-checks without it.
    llama = import_module("xllamacpp")
    params = llama.CommonParams()
    params.model.path = settings["weights"]
    params.model_alias = {settings["alias"]}
    params.hostnames = [settings["host"]]
    params.port = settings["port"]
    for cpu in (params.cpuparams, params.cpuparams_batch):
        cpu.n_threads = settings["threads"]
        cpu.poll = 0
    params.n_parallel = settings["parallel"]
    params.n_ctx = settings["context"] * settings["parallel"]
    params.slot_prompt_similarity = settings["slot_similarity"]
    params.cache_ram_mib = settings["prompt_cache_mib"]
    params.enable_reasoning = int(settings["thinking"])
    params.default_template_kwargs = {"enable_thinking": json.dumps(settings["thinking"])}
    if settings["all_tokens"]:
        params.sampling.top_k = 0
        params.sampling.min_p = 0
    # In CORS, the wildcard covers every header except Authorization.
    params.cors_headers = "authorization, *"
    params.ui = False
    params.offline = True

    # The server runs on its own threads for as long as this reference lives.
    _server = llama.Server(params)
    # It holds nothing worth saving, so either signal just ends the process.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_DFL)
    while True:
        signal.pause()


if __name__ == "__main__":
    main(*sys.argv[1:])
