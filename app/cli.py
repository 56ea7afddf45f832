"""bueg serve | check | fit | compare | study. The library loads inside each command, so that --help answers at once."""

import sys
from typing import Any

import click

from .commands.check import check
from .commands.compare import compare
from .commands.fit import fit
from .commands.study import study


class Commands(click.Group):
    def main(self, *arguments: Any, **options: Any) -> Any:
        """On Windows, click would expand a pattern for columns, such as A*, against the names of files."""
        return super().main(*arguments, **options, windows_expand_args=False)


@click.group(
    cls=Commands,
    commands=[check, fit, compare, study],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
@click.version_option(package_name="bueg")
def main() -> None:
    """Networks of partial correlations, with intervals for edges and centralities."""
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):  # a redirected stream on Windows has no κ, nor most scripts' letters
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


@main.command()
@click.option("--port", type=click.IntRange(1, 65535), default=5006, show_default=True)
@click.option("--workshop", is_flag=True, help="Open the app to everyone on this network, and print its address.")
@click.option("--show/--no-show", default=True, help="Open it in the browser.  [default: show]")
def serve(port: int, workshop: bool, show: bool) -> None:
    """Start the dashboard."""
    from . import server

    try:
        server.serve(port, workshop, show, click.echo)
    except OSError as error:
        raise click.ClickException(f"Cannot use port {port}: {error.strerror}. Choose another with --port.") from None
