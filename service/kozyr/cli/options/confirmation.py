"""Asking before something that cannot be undone."""

import click

yes_option = click.option("--yes", is_flag=True, help="Go ahead without asking.")


def confirm(consequences: str, yes: bool) -> None:
    click.echo(consequences, err=True)
    try:
        if yes or click.confirm("This cannot be undone. Go ahead?", err=True):
            return
    except click.Abort:
        click.echo(err=True)
    raise click.ClickException("Nothing was changed. To go ahead without being asked, give --yes.")
