"""The main menu and the saved games, in line mode."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from deepblue.catalog import MENU
from deepblue.core.english import listed
from deepblue.records.saves import delete
from deepblue.shell.dialogue import choose, show
from deepblue.shell.saved_games import saved_games
from deepblue.shell.start import game_to_continue, resume_or_branch
from deepblue.terminal.console import Console


def title(console: Console) -> None:
    """Offer the main menu, and run what is chosen."""
    console.say("Deep Blue. Hire a crew, find the wrecks, and dive one gem too far.")
    choices: dict[str, Callable[[], None]] = {}
    if saved := game_to_continue():
        choices[f"Go on with {listed(saved.names)}: {saved.summary}"] = partial(_resume, console, saved.path)
    choices |= {entry.label: partial(show, console, entry.screen, *entry.arguments) for entry in MENU}
    if action := choose(console, choices, first=0 if saved else 1):
        action()


def continue_a_game(console: Console) -> None:
    if path := _choose_a_game(console):
        _resume(console, path)


def replay_a_game(console: Console) -> None:
    if path := _choose_a_game(console):
        show(console, "viewer", path)


def delete_a_game(console: Console) -> None:
    if (path := _choose_a_game(console)) and console.agrees(f"Delete {path.name} for good?"):
        delete(path)
        console.say(f"Deleted {path.name}.")


def _choose_a_game(console: Console) -> Path | None:
    choices = {
        f"{', '.join(game.names)}: {game.summary}, in {game.path.name}": game.path for game in saved_games()
    }
    if not choices:
        console.say("There are no saved games yet.")
    return choose(console, choices) if choices else None


def _resume(console: Console, path: Path) -> None:
    show(console, "play", resume_or_branch(path, console.offer_remedy))
