"""`deepblue learn` and `rules`."""

import click

from deepblue.cli.options import (
    as_usage,
    change_option,
    changed_edition,
    components_option,
    examples,
    front_end,
    game_option,
    named_edition,
    terminal_options,
)
from deepblue.console import Console

Words = tuple[str, ...]


@click.command(epilog=examples("deepblue learn", "deepblue learn first-dive", "deepblue learn 3"))
@click.argument("lesson", required=False)
@terminal_options
def learn(console: Console, lesson: str | None) -> None:
    """Take a guided lesson, by name or number."""
    from deepblue.learning.script import find_lesson

    with as_usage():
        lesson_file = find_lesson(lesson) if lesson else None
    front_end(console).learn(lesson_file)


@click.command(
    epilog=examples(
        "deepblue rules", "deepblue rules hazards", "deepblue rules gemcutter", "deepblue rules rest pile"
    )
)
@click.argument("topic", nargs=-1)
@click.option("--markdown", is_flag=True, help="Print Markdown, as in the manual.")
@game_option
@components_option
@change_option
@terminal_options
def rules(
    console: Console, topic: Words, game: str | None, components: str | None, changes: Words, markdown: bool
) -> None:
    """Read the rules, look up a topic, card or tile, or search for any words.

    A card or tile picks its set. Otherwise the set is pearl-bay.
    """
    from deepblue.files import manual
    from deepblue.games import rules_of
    from deepblue.records.sets import Edition

    words, edition = " ".join(topic), named_edition(game, components, changes)
    of_any_set = edition.with_set_of([manual.key_of(words)] if topic else [])
    # A word of the text, such as "harbor", must not pass for a misspelled card of another set.
    if manual.key_of(words) in manual.index(of_any_set.reference()) or not manual.search(
        edition.reference(), words
    ):
        edition = of_any_set
    edition = changed_edition(console, edition, changes)
    topics = edition.reference()
    with as_usage():
        chosen = [manual.look_up(topics, words)] if topic else [t for t in topics if not t.minor]
    if not changes and edition.text != Edition(edition.game).text:
        console.notify(f"Using {edition.set_name}.")
    if markdown:
        console.say(manual.as_markdown(f"The rules of {rules_of(edition.game).TITLE}", chosen))
    elif topic:
        console.say(manual.as_text(chosen[0]))
    else:
        front_end(console).show_rules(topics)
