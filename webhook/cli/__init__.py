"""The `muster` command. Each subcommand imports what is slow only when it runs, so `check` starts fast."""

import click

from webhook import __version__
from webhook.cli import (
    audit,
    check,
    completion,
    explain,
    fix,
    podgroups,
    probe,
    room,
    sandbox,
    serve,
    snapshot,
    watch,
    when,
    why,
)


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, prog_name="muster", message="%(prog)s %(version)s")
def main() -> None:
    """Repair, size and check Kubernetes batch and ML workloads.

    \b
    Examples:
      muster check manifests/       find mistakes in files
      muster fix -i job.yaml        correct them
      muster explain job.yaml       see what the gang needs, and why
      muster when job.yaml          see whether it would start now
      muster why job/train          see why it has not started
      muster room                   see what is free now
      muster sandbox                try the webhook with no cluster
    """


for module in (
    audit,
    check,
    completion,
    explain,
    fix,
    podgroups,
    probe,
    room,
    sandbox,
    serve,
    snapshot,
    watch,
    when,
    why,
):
    main.add_command(module.command)
