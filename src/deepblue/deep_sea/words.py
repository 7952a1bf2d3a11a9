"""Deep Sea Diving in plain sentences, for players from seven up: `core.rules.Words`."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deepblue.core.english import counted, listed, who, with_article
from deepblue.core.manual import table, topics
from deepblue.core.piles import Pile, distinct, minus
from deepblue.core.rules import Seats, SetupOption, Topic, Verdict
from deepblue.deep_sea import state as m
from deepblue.deep_sea.engine import legal, needs_named, solutions, space_name, together, ways_to_solve
from deepblue.deep_sea.haul import THRESHOLDS, describe_goal
from deepblue.deep_sea.outlook import air_warning, has_what_it_takes, loss_warning
from deepblue.deep_sea.records import BORROW
from deepblue.deep_sea.state import AIR, GENTLE, LINE, RESCUE, RULE_SET_NAMES, SHIP, Components, State, is_air

SHARK = "shark"  # a custom set may have no such card

FOR_CHILDREN = "Gentle is best for young children: if stuck, climb your line home."
RULE_SETS = {  # by name, the default first
    RESCUE: "If you are caught, a buddy comes to help. A line is the last resort.",
    GENTLE: "If you are caught, you may climb your line home without waiting.",
}


class Entry(NamedTuple):
    """A word of the glossary, and its one fact."""

    headword: str
    fact: str


SHARING = "Two divers can share one tank. It is called buddy breathing."
GLOSSARY = {  # by the id of the danger or tool that shows it
    "belt": Entry("Belt", "A diver's belt holds weights, to help you sink. Drop them, and up you float."),
    "bends": Entry(
        "Bends", "Come up too fast, and gas bubbles hurt your joints. The cure is to get back under pressure."
    ),
    "jam": Entry("Buddy breathing", SHARING),
    "chemical": Entry("Chemical", "Some smells in the water can make a sea animal swim away."),
    "co2": Entry("CO2", "CO2 is the gas that you breathe out. A broken hose can send it back to you."),
    "knife": Entry("Knife", "A diver's knife cuts weed, old nets, and fishing line that is too thin to see."),
    "line": Entry("Lines", "Lines are ropes. They lift heavy things, and show the way in the dark."),
    "narcosis": Entry(
        "Dizzy Spell",
        "Deep down, the nitrogen that divers breathe can make them silly, clumsy or faint.",
    ),
    "pry": Entry("Pry tool", "A pry tool is a strong lever. It can free a line that is stuck."),
    "regulator": Entry("Regulator", "A regulator gives you air at just the right pressure for your depth."),
    "speargun": Entry("Speargun", "Water slows a spear down fast. So a speargun works only up close."),
    "squeeze": Entry(
        "Squeeze", "Water can press on your ears until they hurt. Go up a little, and then down more slowly."
    ),
    "vest": Entry("Vest", "Divers let air in and out of a vest, to float up or sink down."),
}


def fact(*keys: str) -> str:
    """Return the fact about the first of these dangers and tools that has one, or nothing."""
    return next((GLOSSARY[key].fact for key in keys if key in GLOSSARY), "")


def tokens_named(tokens: Pile) -> str:
    """Return tokens in words, such as "a knife, line x2 and a 3-step air"."""
    names = {
        token: f"{token[-1]}-step air" if is_air(token) else token for token in sorted(tokens, key=is_air)
    }
    return listed(
        with_article(name) if tokens.count(t) == 1 else f"{name} x{tokens.count(t)}"
        for t, name in names.items()
    )


def describe_rules(state: State) -> str:
    """Name the rule set, and say what it means."""
    name = RULE_SET_NAMES[state.rule_set]
    return f"{name.title()} rules. {RULE_SETS[name]}"


def introduce(opening: State) -> str:
    """Say what the team does, by which rules, and who goes first."""
    variant = " A diver in trouble may borrow a line from a starfish." if opening.borrowing else ""
    return f"Raise treasure together. {describe_rules(opening)}{variant} {who(opening.turn)} goes first."


def narrate(state: State, events: Sequence[m.Event], viewers: Seats) -> str:
    """Tell the move that was made in `state`, with the numbers of its spaces."""
    return " ".join(filter(None, (_sentence(state, event, numbered=True) for event in events)))


def recap(state: State, events: Sequence[m.Event], viewers: Seats) -> str:
    """Tell a move without the numbers of its spaces, which the board does not show."""
    return " ".join(filter(None, (_sentence(state, event, numbered=False) for event in events)))


def sight_of(state: State, space: int) -> str:
    """Name a space by what a player sees on it."""
    if space == SHIP:
        return "the ship"
    if card := state.danger(space) or state.treasure(space):
        return card.name if card.name.startswith("The ") else f"the {card.name}"
    if state.is_face_down(space):
        return "a starfish" if space in state.components.board.starfish else "a surprise"
    return "safe water"


def _sentence(state: State, event: m.Event, numbered: bool) -> str:
    at = state.diver.at
    danger, treasure = state.danger(at), state.treasure(at)
    match event:
        case m.Swim(seat, _, to) if to == SHIP:
            return f"{who(seat)} swam to the ship."
        case m.Swim(seat, number, to) if numbered:
            met = f": {threat.name}!" if (threat := state.danger(to)) else "."
            return f"{who(seat)} swam {counted(number, 'step')} to space {to}{met}"
        case m.Swim(seat, number, to):
            return f"{who(seat)} swam {counted(number, 'step')} to {sight_of(state, to)}."
        case m.TurnedUp(space, card) if card in state.components.dangers:
            spots = state.components.board.spots
            covered = listed(str(other) for other in sorted(spots) if spots[other] == spots[space])
            return f"Danger: {state.components.dangers[card].name}{f', on {covered}' if numbered else ''}!"
        case m.TurnedUp(_, card):
            found = state.components.treasures[card]
            return f"Treasure: {found.name}, worth {found.value}!"
        case m.Solve(seat, tokens) if danger:
            means = tokens_named(tokens)
            return f"{who(seat)} got past {danger.name} with {means}. {_freed(state, numbered)}"
        case m.Line(seat, None):
            return f"{who(seat)} climbed a line to the ship. {_freed(state, numbered)}"
        case m.Line(seat, starfish):
            line = f"the line from {starfish if numbered else 'a starfish'}"
            return f"{who(seat)} climbed {line}, whose treasure sank back. {_freed(state, numbered)}"
        case m.Collect(seat) if treasure:
            goal = f" {describe_goal(state.score + treasure.value, len(state.divers))}" if numbered else ""
            return f"{who(seat)} sent the {treasure.name} up to the ship: {treasure.value} points!{goal}"
        case m.Give(seat, taker, tokens):
            return f"{who(seat)} gave {who(taker)} {tokens_named(tokens)}."
        case m.Pass(seat):
            return f"{who(seat)} {_passing(state, numbered)}."
        case m.Boarded(seat, air) if air:
            return f"{who(seat)} took {counted(len(air), 'spare air token')}."
        case m.Ended():
            return outcome(event)
    return ""


def _freed(state: State, numbered: bool) -> str:
    buddies = together(state)[1:]
    safe = f"Space {state.diver.at} is safe now" if numbered else "It is safe there now"
    return safe + (f", which frees {listed(map(who, buddies))}." if buddies else ".")


def _passing(state: State, numbered: bool) -> str:
    at = state.diver.at
    place = f" at {at}" if numbered else ""
    if state.danger(at):
        return f"is caught{place}, and waits for a buddy"
    if state.swam:
        return "left the treasure for later"
    return "stayed aboard" if at == SHIP else f"cannot swim, and waits{place} for air"


def outcome(end: m.Ended) -> str:
    """Say how the expedition ended."""
    if not end.lost:
        return f"Everyone is home, with {f'treasure worth {end.score}!' if end.score else 'no treasure.'}"
    cause = "Nothing that is left can free" if end.no_way_out else "No help can reach"
    return f"{cause} {listed(map(who, end.lost))}. The expedition is lost."


def holders(state: State, token: str) -> list[int]:
    """List the seats that hold a token. `AIR` stands for any air token."""
    return [
        n for n, diver in enumerate(state.divers) if (diver.air if token == AIR else token in diver.tokens)
    ]


def fact_at(state: State, space: int) -> str:
    """Return a fact about the danger or treasure on a space, or nothing."""
    if danger := state.danger(space):
        return fact(state.danger_key(space) or "", *(tool for way in danger.solutions for tool in way))
    return fact(*treasure.needs) if (treasure := state.treasure(space)) else ""


def _describe_card(state: State, space: int, tokens: Pile) -> str:
    """Say what danger or treasure is on a space, and whether `tokens` are enough for it."""
    ready = "You have that." if has_what_it_takes(state, space, tokens) else "You do not have that."
    if danger := state.danger(space):
        return f"{danger.name}, which takes {solutions(danger)}. {ready}"
    treasure = state.treasure(space)
    assert treasure
    return f"{treasure.name}, worth {treasure.value}, which takes {needs_named(treasure.needs)}. {ready}"


def describe_board(state: State, memory: bool) -> Iterator[str]:
    board = state.components.board
    yield f"Treasure aboard: {state.score}. Spare air: {counted(len(state.spare), 'token')}."
    if not state.ending:
        yield describe_goal(state.score, len(state.divers))
    for seat in range(len(state.divers)):
        yield from describe_hand(state, seat)
    spaces = [space for space in board.steps if space != SHIP]
    for space in spaces:
        if state.danger(space) or state.treasure(space):
            yield f"{space}: {_describe_card(state, space, state.diver.tokens)}"
    hidden = [space for space in spaces if state.is_face_down(space)]
    safe = [space for space in spaces if space not in hidden and not state.danger(space)]
    yield f"Starfish not yet visited: {listed(str(space) for space in hidden if space in board.starfish)}."
    yield f"Safe: {listed(map(str, safe))}. Every other space hides a danger."


def describe_routes(state: State) -> str:
    board = state.components.board
    return f"The ship leads to {board.start}. " + " ".join(
        f"{space} ({board.to_finish[space]} to go) joins {listed(map(space_name, near))}."
        for space, near in board.steps.items()
        if space != SHIP
    )


def describe_hand(state: State, seat: int) -> Iterator[str]:
    at, tokens = diver = state.divers[seat]
    far = counted(state.components.board.to_finish[at], "step")
    where = "aboard" if at == SHIP else f"at {at}, {far} from the ship"
    caught = f", caught by {danger.name}" if (danger := state.danger(at)) else ""
    yield f"{who(seat)} is {where}{caught}, with {tokens_named(tokens)}: {counted(diver.air, 'step')} of air."


def describe_choice(state: State, with_odds: bool) -> Iterator[str]:
    """Say what the current diver faces, and who could help."""
    seat, (at, tokens) = state.turn, state.diver
    danger, treasure = state.danger(at), state.treasure(at) if state.swam else None
    if danger or treasure:
        yield f"{who(seat)}, at {at}: {_describe_card(state, at, tokens)}"
        choices = danger.solutions if danger else (treasure.needs,) if treasure else ()
        lacking = (tool for choice in choices for tool in minus(choice, tokens) if tool != AIR)
        for tool in dict.fromkeys(lacking):
            yield f"Who has {tool}: {listed(list(map(who, holders(state, tool))) or ['nobody'])}."
        if danger and LINE in tokens and legal(state, seat) == [m.Pass(seat)]:
            yield "A line is the last resort. A buddy can bring what you need, so wait."
        yield f"Did you know? {fact_at(state, at)}" if fact_at(state, at) else ""
    else:
        yield f"{who(seat)}'s turn."
    if buddies := together(state)[1:]:
        example = f"give {who(buddies[0]).lower()} line air2"
        yield f"{listed(map(who, [seat, *buddies]))} may give, like this: {example}"


def gear_advice(state: State) -> list[str]:
    """Say who has no line, and who has nothing against sharks."""
    advice, gear = [], list(enumerate(diver.tokens for diver in state.divers))
    if seats := [seat for seat, tokens in gear if LINE not in tokens]:
        advice.append(f"{_have(seats)} no line. A line can pull you out of danger.")
    shark = state.components.dangers.get(SHARK)
    if shark and (seats := [seat for seat, tokens in gear if not ways_to_solve(shark, tokens)]):
        advice.append(f"{_have(seats)} nothing against sharks. They take {solutions(shark)}.")
    return advice


def _have(seats: list[int]) -> str:
    return f"{listed(map(who, seats))} {'has' if len(seats) == 1 else 'have'}"


def phrase(state: State, move: m.Move, numbered: bool = True) -> str:
    """Return a move as advice to its player, such as "swim 3 steps, to the ship"."""
    match move:
        case m.Swim(_, number, to):
            space = f" (space {to})" if numbered and to != SHIP else ""
            return f"swim {counted(number, 'step')}, to {sight_of(state, to)}{space}"
        case m.Solve(_, tokens):
            return f"use {tokens_named(tokens)}"
        case m.Give(_, taker, tokens):
            return f"give {who(taker)} {tokens_named(tokens)}"
        case m.Line():
            return "climb a line to the ship"
        case m.Collect():
            return "raise the treasure"
    if state.diver.at == SHIP:
        return "stay on the ship"
    return "leave the treasure" if state.swam and state.treasure(state.diver.at) else "wait for a buddy"


def remark(before: State, move: m.Move) -> Verdict | None:
    """Point out a move that lost the game, or left its diver short of air. Other moves get no verdict."""
    if warning := loss_warning(before, move):
        return Verdict("Left behind", warning)
    warning = air_warning(before, move)
    return Verdict("Low on air", warning) if warning else None


def setup_options(components: Components) -> list[SetupOption]:
    """List the variants and rule sets that setup offers. The first of each is what a seed means."""
    variants = {
        "none": "A caught diver needs a line of their own to climb to the ship.",
        BORROW: "Easier: a caught diver may use a line left on a starfish, but its treasure sinks back.",
    }
    return [
        SetupOption("variant", "Variant", variants, is_rare=True),
        SetupOption("rules", "Rules", RULE_SETS, tip=FOR_CHILDREN),
    ]


def set_warnings(components: Components) -> list[str]:
    """Return no warnings: this game's check only accepts a set or refuses it."""
    return []


def reference(components: Components) -> list[Topic]:
    """Return the rules as topics, with a minor one for each tool, danger and treasure."""
    printed = {key: space for space, key in components.board.printed.items()}
    dangers = [
        (d.name, f"space {printed[key]}" if key in printed else "a card", solutions(d))
        for key, d in components.dangers.items()
    ]
    treasures = [(card.name, card.value, needs_named(card.needs)) for card in components.treasures.values()]
    tools = distinct(components.equipment)
    blanks = {
        "air_each": components.air_each,
        "equipment": listed(f"{name} ({components.equipment.count(name)})" for name in tools),
        "dangers": table(("Danger", "Where", "Takes"), dangers),
        "treasures": table(("Treasure", "Worth", "Takes"), treasures),
        "facts": "\n".join(f"- **{entry.headword}:** {entry.fact}" for entry in GLOSSARY.values()),
        "starfish": table(
            ("Divers", "Two starfish", "Three starfish"),
            [(divers, two, three) for divers, (_, two, three) in THRESHOLDS.items()],
        ),
    }
    entries = [(name, name, fact(name) or "A tool that some dangers or treasures take.") for name in tools]
    for key, danger in components.dangers.items():
        entries.append((key, danger.name, f"It takes {solutions(danger)}. {fact(key)}"))
    for key, card in components.treasures.items():
        entries.append((key, card.name, f"It is worth {card.value}, and takes {needs_named(card.needs)}."))
    return [*(Topic(*entry, minor=True) for entry in entries), *topics("deep-sea-diving", blanks)]
