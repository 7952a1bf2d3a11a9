from moments import STARTING_CREW, after, history_of

FOUR_CARDS_SPENT = """
    P1 hire banker with purser deckhand
    P2 rest
    P1 sail 1>P with banker
    P2 rest
    P1 sail 1>A with skipper
    P1 anchor center
    P2 rest
"""


def onlooker(*parts, **header):
    history = history_of(after(*parts, **header))
    return history.rules.view(history.state, ())


def known(*parts, **header):
    """The cards that are certainly in Ada's hand, and those that may be."""
    return tuple(map(list, onlooker(*parts, **header).known_cards(0)))


def test_everyone_knows_the_starting_hand():
    assert known() == (STARTING_CREW, [])


def test_the_table_sees_cards_come_and_go():
    assert known("P1 hire medic with purser") == (["deckhand", "medic", "skipper", "swimmer"], [])


def test_a_rest_that_empties_the_pile_hides_nothing():
    assert known(FOUR_CARDS_SPENT, "P1 rest") == (["banker", *STARTING_CREW], [])


def test_a_partial_rest_leaves_the_table_guessing():
    sure, maybe = known(FOUR_CARDS_SPENT, "P1 rest", rules="boxed")
    assert (sure, maybe) == (["swimmer"], ["banker", "deckhand", "purser", "skipper"])


def test_the_doubt_ends_when_every_card_drawn_has_been_played():
    moves = "P1 rest -> banker deckhand skipper; P2 rest; P1 sail 1>P with banker deckhand skipper"
    assert known(FOUR_CARDS_SPENT, moves, rules="boxed") == (["swimmer"], [])


def test_a_hand_from_a_starting_position_could_hold_anything():
    view = onlooker("hand: P1 skipper veteran")
    assert view.known_cards(0) == ((), ())
    assert {"medic", "harpooner"} <= set(view.could_hold(0))


def test_a_card_from_a_starting_position_is_remembered_once_played():
    assert known("hand: P1 skipper banker; P1 sail 1>P with banker; P2 rest; P1 rest") == (["banker"], [])


def test_playing_the_unseen_twin_of_a_known_card_does_not_mislead_the_table():
    sure, _ = known(
        """
        hand: P1 engineer engineer deckhand purser skipper
        P1 hire medic with purser
        P2 rest
        P1 sail 1>P with engineer deckhand skipper
        P2 rest
        P1 rest -> deckhand purser skipper
        P2 rest
        P1 sail 2>P with engineer deckhand skipper
        P2 rest
        P1 hire harpooner with purser
        P2 rest
        P1 rest -> deckhand purser skipper
        P2 rest
        P1 rest
        """,
        rules="boxed",
    )
    assert sure.count("purser") == 1
    assert {"engineer", "harpooner", "medic"} <= set(sure)
