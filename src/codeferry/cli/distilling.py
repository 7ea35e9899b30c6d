"""The commands that come from the CoDist paper."""

from pathlib import Path
from typing import IO, Any

import click

from codeferry.cli import options
from codeferry.cli.frame import finish
from codeferry.cli.options import PATH
from codeferry.records.errors import CannotRunError

_source_language = click.option(
    "--from", "source_language", metavar="LANG", help="Only the files in this language."
)
_exclude = click.option(
    "--exclude", metavar="GLOB", multiple=True, help="Leave these files out, as .gitignore would."
)
_encoding = click.option("--encoding", help="The files' encoding, if it is not UTF-8.")


@click.command()
@click.argument("source", metavar="FILE", type=PATH)
@_source_language
@_exclude
@_encoding
@options.as_json
def distill(source: Path, as_json: bool, **given: Any) -> None:
    """Print the functions of a file or a folder as distilled code."""
    import msgspec

    from codeferry.config.loading import load_settings
    from codeferry.distillation.files import distil_path

    count, succeeded = 0, True
    for count, found in enumerate(distil_path(source, load_settings(given, [source])), 1):
        each = found.function
        if as_json:
            row = {"file": found.file, "line": each.line, "name": each.name, "distilled": each.text}
            click.echo(msgspec.json.encode(row | {"problem": each.problem}))
        else:
            click.echo("\n" * (count > 1) + each.text)
        if each.problem:
            click.echo(
                f"{found.file}:{each.line}: {each.name or 'A function'} is incomplete: {each.problem}.",
                err=True,
            )
            succeeded = False
    if not count:
        raise CannotRunError(
            f"Found no function in {source}. If its name does not tell its language, give --from."
        )
    finish(succeeded)


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--to", metavar="LANG", help="The target language.")
@click.option("--style-from", metavar="DIR", type=PATH, help="Your own code in that language, as exemplars.")
@options.asking
@options.decompiler
@_encoding
def decompile(file: IO[bytes], style_from: Path | None, **given: Any) -> None:
    """Write distilled code in a language. FILE may be - for standard input."""
    from codeferry.config.loading import load_settings
    from codeferry.languages.folders import clean
    from codeferry.migration import decompiling

    try:
        text = clean(file.read().decode())
    except UnicodeError as error:
        raise CannotRunError(f"{file.name} is not UTF-8, as distilled code is.") from error
    succeeded = True
    for number, answer in enumerate(decompiling.decompile(text, style_from, load_settings(given)), 1):
        if answer.problem:
            click.echo(f"Function {number}: {answer.problem}", err=True)
            succeeded = False
        else:
            click.echo("\n" * (number > 1) + answer.text)
    finish(succeeded)


@click.command()
@click.argument("folders", metavar="FOLDER...", type=PATH, nargs=-1, required=True)
@click.option("--out", type=PATH, required=True, help="Where the decompiler goes, and is resumed from.")
@options.recipe
@click.option(
    "--without",
    type=click.Choice(("mlm", "dae", "mpg"), case_sensitive=False),
    multiple=True,
    help="Skip an objective.",
)
@click.option(
    "--unlike", metavar="DIR", type=PATH, multiple=True, help="Train on nothing like the functions here."
)
@_source_language
@_exclude
@_encoding
@click.option("--seed", type=int, help="Default: 0.")
@click.option("--jobs", type=int, help="Threads. Default: one for each core.")
def train(
    folders: tuple[Path, ...],
    out: Path,
    preset: str,
    steps: int | None,
    unlike: tuple[Path, ...],
    **given: Any,
) -> None:
    """Train a decompiler on folders of code."""
    from codeferry.agents.seq2seq.translator import require_pytorch

    require_pytorch("train")
    from codeferry.cli.display import Bars
    from codeferry.config.loading import load_settings
    from codeferry.training import course
    from codeferry.training.presets import plan_for

    without = given.pop("without")
    settings = load_settings(given)
    course.train(plan_for(folders, unlike, preset, steps, without, settings.seed), out, settings, Bars())
    click.echo(f"The decompiler is ready. Use it with --decompiler {out}.", err=True)
