"""Size is no way past the checks, and no trap for what is stored."""

import pytest

from tests.support import builders as b
from tests.support.kube import eventually
from webhook.cluster.api import ApiError

WIDE = b.template(tolerations=[{"operator": "Exists"}] * 50_001)
# The API server writes six bytes for each.
LONG = b.template(b.container(args=["<" * 1_300_000]))


@pytest.mark.parametrize(("template", "says"), [(WIDE, "50,000 maps"), (LONG, "7 MiB")], ids=["wide", "long"])
def test_it_is_refused_but_a_stored_one_can_be_deleted(ns, template, says):
    job = b.with_metadata(b.job(template, "large", suspend=True), finalizers=["example.com/hold"])
    with pytest.raises(ApiError, match=rf"\[too-large\].*{says}"):
        ns.create(job)

    ns.set_mode("off")
    ns.create(job)
    ns.set_mode("enforce")
    ns.kubectl("delete", "job", "large", "--wait=false")
    ns.kubectl("patch", "job", "large", "--type=merge", "--patch", '{"metadata": {"finalizers": null}}')
    eventually(lambda: not ns.items("batch/v1", "jobs"))
