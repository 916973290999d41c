"""Usage: python -m batched SETTINGS_JSON

Runs under the converter's Python, which has PyTorch. The settings are llama_server.Settings.
"""

import json
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import torch
import transformers

from batched.completion import Completion, Json
from batched.network import Network
from batched.scheduler import Scheduler

settings = json.loads(sys.argv[1])
torch.set_num_threads(settings["threads"])
tokenizer = transformers.AutoTokenizer.from_pretrained(
    settings["weights"], clean_up_tokenization_spaces=False
)
scheduler = Scheduler(Network(settings["weights"]), settings["parallel"])


class Handler(BaseHTTPRequestHandler):
    def do_OPTIONS(self) -> None:
        self._begin(204, "text/plain")

    def do_GET(self) -> None:
        # Clients tell a dialect by the owner, and this server takes vLLM's fields.
        self._send(200, {"data": [{"id": settings["alias"], "owned_by": "vllm"}]})

    def do_POST(self) -> None:
        try:
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            completion = Completion(request, tokenizer, settings["thinking"], settings["context"])
        except (ValueError, LookupError, TypeError) as error:
            return self._send(400, {"error": {"message": str(error)}})
        scheduler.waiting.put(completion.sequence)
        try:
            (self._stream if request.get("stream") else self._answer)(completion)
        except ConnectionError:
            completion.is_wanted = False

    def _answer(self, completion: Completion) -> None:
        texts, reasons = zip(*completion.pieces(), strict=True)
        choice = {
            "message": {"content": "".join(texts)},
            "finish_reason": reasons[-1],
            "logprobs": {"content": completion.logprobs},
        }
        self._send(200, {"choices": [choice], "usage": completion.usage()})

    def _stream(self, completion: Completion) -> None:
        self._begin(200, "text/event-stream")
        for text, reason in completion.pieces():
            choice = {
                "delta": {"content": text},
                "finish_reason": reason,
                "logprobs": reason and {"content": completion.logprobs},
            }
            chunk = {"choices": [choice], "usage": reason and completion.usage()}
            self.wfile.write(f"data: {json.dumps(chunk)}\n\n".encode())
        self.wfile.write(b"data: [DONE]\n\n")

    def _send(self, status: int, body: Json) -> None:
        self._begin(status, "application/json")
        self.wfile.write(json.dumps(body).encode())

    def _begin(self, status: int, content_type: str) -> None:
        self.send_response(status)
        self.send_header("Content-Type", content_type)
        self.send_header("Access-Control-Allow-Origin", "*")
        self.send_header("Access-Control-Allow-Headers", "authorization, *")
        self.end_headers()


ThreadingHTTPServer.request_queue_size = 256
server = ThreadingHTTPServer((settings["host"], settings["port"]), Handler)
threading.Thread(target=server.serve_forever, daemon=True).start()
scheduler.run()
