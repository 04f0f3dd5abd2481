"""`muster completion`"""

import click
from click.shell_completion import BashComplete, FishComplete, ZshComplete

_SHELLS = {shell.name: shell for shell in (BashComplete, FishComplete, ZshComplete)}


@click.command("completion")
@click.argument("shell", type=click.Choice(sorted(_SHELLS)))
@click.pass_context
def command(context: click.Context, shell: str) -> None:
    """Print the script that completes muster's commands in a shell.

    \b
    Examples:
      source <(muster completion bash)
      muster completion fish > ~/.config/fish/completions/muster.fish
    """
    click.echo(_SHELLS[shell](context.find_root().command, {}, "muster", "_MUSTER_COMPLETE").source())
