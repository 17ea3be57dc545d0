"""Serve all-MiniLM-L6-v2 on loopback behind OpenAI's embeddings route, for the ablation in docs/find.md.

It needs huggingface_hub, numpy, onnxruntime and tokenizers 0.x, and downloads the model's ONNX export (90 MB) once.
"""

import argparse
import json
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
MOST_TOKENS = 256


class Model:
    """The mean of a text's token vectors, scaled to length 1, as sentence-transformers computes it."""

    def __init__(self) -> None:
        self.tokenizer = Tokenizer.from_file(hf_hub_download(REPOSITORY, "tokenizer.json"))
        self.tokenizer.enable_truncation(MOST_TOKENS)
        self.tokenizer.no_padding()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self.session = onnxruntime.InferenceSession(hf_hub_download(REPOSITORY, "onnx/model.onnx"), options)
        # Each turn sends the earlier ones again, and each weight plays the same openings.
        self.known: dict[str, list[float]] = {}

    def embed(self, text: str) -> list[float]:
        if text not in self.known:
            ids = np.array([self.tokenizer.encode(text).ids], dtype=np.int64)
            inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
            mean = self.session.run(None, inputs)[0][0].mean(axis=0)
            self.known[text] = [round(float(component), 6) for component in mean / np.linalg.norm(mean)]
        return self.known[text]


def serve(model: Model, port: int) -> None:
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            if self.path != "/v1/embeddings":
                self.send_error(HTTPStatus.NOT_FOUND)
                return
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            texts = [request["input"]] if isinstance(request["input"], str) else request["input"]
            data = [{"object": "embedding", "index": i, "embedding": model.embed(text)} for i, text in enumerate(texts)]
            body = json.dumps({"object": "list", "model": request["model"], "data": data}).encode()
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
            """Log only errors."""

    server = HTTPServer(("127.0.0.1", port), Handler)
    print(f"http://127.0.0.1:{server.server_port}/v1", flush=True)
    server.serve_forever()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8741, help="0 picks a free one")
    serve(Model(), parser.parse_args().port)
