"""Runs inside the image: starts the server on loopback, and has it repair a Pod."""

import base64
import json
import os
import socket
import ssl
import subprocess
import tempfile
import time
import urllib.request

from webhook.engine import steps

assert steps.__file__.endswith(".so"), "the image's engine is not compiled"
assert os.getuid() == 65532, f"the image runs as user {os.getuid()}"
spec = {"containers": [{"name": "main"}], "resources": {"limits": {"nvidia.com/gpu": "1"}}}
request = {"uid": "1", "operation": "CREATE", "object": {"apiVersion": "v1", "kind": "Pod", "spec": spec}}
body = json.dumps(
    {"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "request": request}
).encode()
with socket.create_server(("127.0.0.1", 0)) as free:
    port = free.getsockname()[1]
folder = tempfile.mkdtemp()
server = subprocess.Popen(["muster", "serve", f"--port={port}", f"--tls-dir={folder}", "--shutdown-delay=0"])
try:
    for _ in range(100):
        try:
            context = ssl.create_default_context(cafile=f"{folder}/ca.crt")
            answer = json.load(
                urllib.request.urlopen(f"https://127.0.0.1:{port}/mutate", body, 30, context=context)
            )
            break
        except OSError:
            time.sleep(0.2)
    else:
        raise SystemExit("the server never answered")
finally:
    server.terminate()
    server.wait()
patch = json.loads(base64.b64decode(answer["response"]["patch"]))
assert {"op": "add", "path": "/spec/containers/0/resources", "value": spec["resources"]} in patch, patch
print(f"The image repaired a Pod as user {os.getuid()}.")
