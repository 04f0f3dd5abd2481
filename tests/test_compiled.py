"""Each run of the tests has the build that it means to have."""

import os
import subprocess
import sys

from webhook.server import admission

SUFFIX = ".so" if os.environ.get("MUSTER_TEST_COMPILED") else ".py"


def test_in_this_process():
    assert admission.__file__.endswith(SUFFIX)


def test_in_a_process_that_a_test_starts():
    code = "from webhook.server import admission; print(admission.__file__, end='')"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).endswith(SUFFIX)
