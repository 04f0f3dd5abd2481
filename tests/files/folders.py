"""Small repositories, and the command run on them in this process."""

import json
from contextlib import chdir

from click.testing import CliRunner

from webhook.cli import main

JOB = """\
apiVersion: batch/v1
kind: Job
metadata:
  name: train
spec:
  parallelism: 1
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: app
        resources:
          limits:
            cpu: 4
"""


def quota(cpu):
    head = "apiVersion: v1\nkind: ResourceQuota\nmetadata: {name: team}"
    return f"{head}\nspec: {{hard: {{limits.cpu: {cpu}}}}}\n"


def run(folder, files, *args):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    with chdir(folder):
        return CliRunner().invoke(main, args, catch_exceptions=False)


def found(folder, files, *args):
    done = run(folder, files, "check", "-o", "json", *(args or ["."]))
    assert done.exit_code != 2, done.stderr
    return json.loads(done.stdout)


def rules(folder, files, *args):
    return [f"{row['file'].removeprefix('./')} {row['rule']}" for row in found(folder, files, *args)]
