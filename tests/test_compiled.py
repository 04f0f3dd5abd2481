"""Each run of the tests has the build that it means to have."""

import os
import subprocess
import sys

from webhook import engine

SUFFIX = ".so" if os.environ.get("MUSTER_TEST_COMPILED") else ".py"


def test_in_this_process():
    assert engine.__file__.endswith(SUFFIX)


def test_in_a_process_that_a_test_starts():
    command = [sys.executable, "-c", "from webhook import engine; print(engine.__file__, end='')"]
    assert subprocess.check_output(command, text=True).endswith(SUFFIX)
