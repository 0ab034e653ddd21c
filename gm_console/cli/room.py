"""The rooms, the news, the briefing, the rule book and after-action reports."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from campaign.kernel.events import PUBLIC
from campaign.kernel.words import counted
from forms.pictures import MOST_PICTURE_BYTES
from forms.text.decoding import decode_text
from gm_console.cli.context import (
    DAY,
    PATH,
    Context,
    files_named,
    json_option,
    read_file,
    with_context,
    write_file,
)
from gm_console.cli.output import heading, next_step, print_json, say
from gm_console.desk.campaign import forum_copies, posts, send_post
from gm_console.desk.core.deadlines import short_time
from gm_console.desk.core.submissions import UploadedFile
from gm_console.desk.views import briefing as views
from reports.rule_book import rule_book

_last_option = click.option(
    "--last",
    type=click.IntRange(1, 10_000),
    default=20,
    metavar="N",
    help="Show so many. Default: 20.",
)
_to_option = click.option("--to", "side", default="", metavar="SIDE", help="For this side alone.")
_from_option = click.option(
    "--from", "seat", default="", metavar="DSU|SIDE", help="The seat whose player wrote it."
)


def _draft_options(command: Callable[..., Any]) -> Callable[..., Any]:
    for option in (
        click.option("--picture", "pictures", type=PATH, multiple=True, help="Once for each."),
        click.option(
            "--file", type=PATH, help="Take the text from this file; - is standard input."
        ),
        click.argument("text", default=""),
    ):
        command = option(command)
    return command


@click.command()
@click.argument("side")
@_draft_options
@_from_option
@_last_option
@json_option
@with_context
def room(context: Context, /, side: str, seat: str, last: int, as_json: bool, **typed: Any) -> None:
    """Read a side's room, or write in it.

    \b
    konrad room axis
    konrad room axis "Who takes C2?" --from Wiking --picture plan.png
    """
    if draft := _draft(**typed):
        _done(send_post.say_in_room(*context.desk, draft, side, seat), as_json)
    else:
        _show(posts.room(*context.desk, side, most=last), as_json, f'konrad room {side} "TEXT"')


@click.command()
@_draft_options
@_to_option
@_last_option
@json_option
@with_context
def news(context: Context, /, side: str, last: int, as_json: bool, **typed: Any) -> None:
    """Post news for everyone or for one side, or list it.

    \b
    konrad news "There is no deadline over Easter."
    konrad news "Partisans report tanks near D4." --to soviet
    """
    if draft := _draft(**typed):
        _done(send_post.post_news(*context.desk, draft, side), as_json)
    else:
        _show(posts.of_kind(*context.desk, posts.NEWS, most=last), as_json, 'konrad news "TEXT"')


@click.command()
@_draft_options
@_from_option
@click.option("--title", default="", help="The report's title.")
@click.option("--day", type=DAY, metavar="N", help="The day that it tells of. Default: today.")
@click.option("--sector", default="", help="The battle that it tells of.")
@_last_option
@json_option
@with_context
def aar(
    context: Context,
    /,
    seat: str,
    day: int | None,
    sector: str,
    last: int,
    as_json: bool,
    **typed: Any,
) -> None:
    """Enter a player's after-action report, or list them.

    \b
    konrad aar --from Wiking --day 1 --sector C2 --title "Into Tata" --file tata.md
    """
    if draft := _draft(**typed):
        _done(send_post.write_report(*context.desk, draft, day, sector, seat), as_json)
    else:
        thread = posts.of_kind(*context.desk, posts.AFTER_ACTION, most=last)
        _show(thread, as_json, "konrad aar --from DSU --title TITLE --file FILE")


@click.command()
@click.argument("key")
@_draft_options
@click.option("--remove", is_flag=True, help="Take it off every page.")
@click.option("-o", "--output", type=PATH, metavar="DIR", help="Save its pictures here.")
@with_context
def post(context: Context, /, key: str, remove: bool, output: Path | None, **typed: Any) -> None:
    """Show one post by its key, edit one of yours, or remove any.

    \b
    konrad post 3fa9c2d41b07 -o pictures
    konrad post 3fa9c2d41b07 "Orders are due on Friday."
    konrad post 3fa9c2d41b07 --remove
    """
    thread = posts.one_post(*context.desk, key)
    (found,) = thread.posts
    if remove:
        say(send_post.remove_post(*context.desk, key))
    elif draft := _draft(**typed):
        say(send_post.edit_post(*context.desk, key, draft._replace(text=draft.text or found.text)))
    else:
        _print(found, thread.time_zone)
        files = (posts.picture(*context.desk, key, each.number) for each in found.pictures)
        if output:
            _write(output, {file.name: file.content for file in files})
    next_step("`konrad room SIDE`, `konrad news` and `konrad aar` list the posts.")


@click.command()
@_draft_options
@_to_option
@with_context
def briefing(context: Context, /, side: str, **typed: Any) -> None:
    """Show the campaign's briefing, or put your own words in it.

    What is shown is the public's, or with --to one side's.

    \b
    konrad briefing --to axis
    konrad briefing --file situation.md
    """
    if draft := _draft(**typed):
        say(send_post.set_briefing(*context.desk, draft, side))
        next_step("`konrad briefing` shows it as its readers see it.")
        return
    say(views.briefing(*context.desk, side or PUBLIC).as_text())
    next_step("send it to that side alone." if side else "anyone may read this.")


@click.command()
@click.option("-o", "--output", type=PATH, help="Write it to this file, as Markdown.")
@with_context
def rules(context: Context, output: Path | None) -> None:
    """Show the rule book, with this campaign's own numbers.

    \b
    konrad rules -o rules.md
    """
    book = rule_book(views.rules_in_force(*context.desk))
    if output:
        write_file(output, book.encode())
    say(f"Wrote {output}." if output else book)
    next_step("anyone may read this.")


@click.command()
@click.option("-o", "--output", type=PATH, required=True, metavar="DIR", help="Where to put it.")
@click.option("--day", type=DAY, metavar="N", help="Default: today.")
@click.option("--as", "audience", default=PUBLIC, metavar="SIDE|gm", help="That reader's report.")
@click.option("--aar", "key", default="", metavar="KEY", help="An after-action report instead.")
@with_context
def copy(context: Context, output: Path, day: int | None, audience: str, key: str) -> None:
    """Write a bulletin or a report as BBCode and Markdown, with its map.

    \b
    konrad copy -o forum
    konrad copy -o axis-forum --as axis --day 3
    """
    if key:
        made = forum_copies.report_copy(*context.desk, key)
    else:
        made = forum_copies.day_copy(*context.desk, day, audience)
    _write(output, forum_copies.files_of(made))
    attach = "" if made.fetches_pictures else ", and attach the pictures"
    secret = f" It is for {made.eyes} eyes only." if made.eyes else ""
    next_step(f"paste the .txt (BBCode) or the .md into the forum{attach}.{secret}")


def _draft(
    text: str, file: Path | None, pictures: Sequence[Path], title: str = ""
) -> send_post.Draft | None:
    """None if nothing is given to post."""
    if file and text:
        raise click.UsageError("Give the text or --file, not both.")
    if file:
        name, content = read_file(file)
        text = decode_text(content, name)
    files = [UploadedFile(*read_file(path, MOST_PICTURE_BYTES)) for path in files_named(pictures)]
    return send_post.Draft(text, files, title) if text or file or files or title else None


def _done(told: str, as_json: bool) -> None:
    if as_json:
        print_json({"told": [told]})
    else:
        say(told)
        next_step("`konrad mail` sends it to those who play by mail.")


def _show(thread: posts.Thread, as_json: bool, how_to_write: str) -> None:
    if as_json:
        print_json({"posts": [_as_json(each) for each in reversed(thread.posts)]})
        return
    for each in reversed(thread.posts):
        _print(each, thread.time_zone)
    if not thread.posts:
        say("Nothing has been posted.")
    next_step(f"`{how_to_write}` adds one.{' --last shows older ones.' * bool(thread.older)}")


def _as_json(each: posts.ShownPost) -> dict[str, object]:
    named = ("key", "kind", "side", "author", "day", "sector", "title", "text", "at")
    return {name: getattr(each, name) for name in named} | {"pictures": len(each.pictures)}


def _print(each: posts.ShownPost, time_zone: str) -> None:
    when = f"day {each.day}, {short_time(each.at, time_zone)}"
    heading(f"{each.author} to {each.side or 'everyone'}, {when} [{each.key}]")
    say(*filter(None, (each.title, each.text)))
    if each.pictures:
        say(f"({counted(len(each.pictures), 'picture')}: `konrad post {each.key} -o DIR`)")


def _write(folder: Path, files: dict[str, bytes]) -> None:
    for name, content in files.items():
        write_file(folder / name, content)
        say(f"Wrote {folder / name}.")
