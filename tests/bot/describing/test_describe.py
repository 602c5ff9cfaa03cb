"""A student describes a problem in a form, and uses it from the card that follows."""

import pytest

from bot.boards import starts
from bot.describing.model import PATTERNS
from solver import games, solve
from tests.bot.steps import filled, read_through

ENDS = PATTERNS["ends"].description


async def described(member, description, given="", output=""):
    form = await member.tap((await member.slash("describe")).note, "Two ends")
    reply = await member.submit(form, description=description, input=given, output=output)
    return member.server.message(reply.result.response)


@pytest.mark.parametrize("pattern", PATTERNS.values(), ids=PATTERNS)
async def test_each_pattern_gives_its_sample_as_it_comes_and_can_be_played_to_the_end(server, pattern):
    form = await server.ann.tap((await server.ann.slash("describe")).note, str(pattern.name))
    card = server.message((await server.ann.submit(form, **filled(form))).result.response)
    assert "It gives the sample's output" in card.text and "⚠️" not in card.text
    match = (await server.ann.tap(card, "Play")).card
    while "to move" in match.text:
        await server.ann.tap_any_move(match, server.bot.app.rng)
    assert "Review" in match.controls


async def test_a_failed_try_names_the_first_case_that_differs_and_reopens_with_the_text(server):
    typed = "# mine\ncases T\nread n\nstart n\nh -> h-1;  h-2\nsay A | B"
    card = await described(server.ann, typed, "3\n1\n9\n6", "A\nA\nA")
    assert "Case 2 differs" in card.text and "says `A`, but your description gives `B`" in card.text
    assert "The player to move loses" in (await server.ann.tap(card, "Why?")).note.text
    form = await server.ann.tap(card, "Correct it")
    assert filled(form) == {"description": typed, "input": "3\n1\n9\n6", "output": "A\nA\nA"}
    await server.ann.submit(form, **{**filled(form), "description": typed.replace("h-2", "h-")})
    assert "▸" in card.text and "h-\n" in filled(await server.ann.tap(card, "Correct it"))["description"]


@pytest.mark.parametrize(
    ("given", "output", "said"),
    [
        ("", "", "It reads well"),
        ("2\n1 5", "", "```\n4\n```"),
        ("Input: a = [1, 5]\nOutput: 4", "", "gives the sample's output"),
        ("2\n1 5", "```\n4\n```", "gives the sample's output"),
        ("2\n1 5", "4\n4", "differs"),
        ("3\n1 5", "4", "ends early"),
    ],
)
async def test_a_sample_may_be_left_out_or_pasted_as_it_stands(server, given, output, said):
    assert said in (await described(server.ann, ENDS, given, output)).text


async def test_one_tap_solves_tests_checks_and_claims_even_after_a_restart(server):
    ann, card = server.ann, await described(server.ann, ENDS, "2 1 5", "4")
    await server.restart()
    solved = await ann.submit(await ann.tap(card, "Solve an input"), input="3 10 100 10")
    assert "-80" in solved.note.text
    tests = (await ann.tap(card, "Tests")).note
    given, expected = (tests.file(file["filename"]).decode() for file in tests.stored.attachments)
    assert solve(ENDS, given).output == expected
    verdict = (await ann.submit(await ann.tap(card, "Check my output…"), input="3 1 9 2", output="6")).note
    assert "-6" in verdict.text and "Best play" in await read_through(
        ann, (await ann.tap(verdict, "Why?")).note
    )
    claimed = await ann.submit(await ann.tap(card, "Try a formula"), formula="lead >= 0 or n%2 == 1")
    assert "no proof" in claimed.note.text
    assert games.get(filled(await ann.tap(card, "Edit"))["description"]).key == games.get(ENDS).key


async def test_a_coach_saves_it_under_a_name_that_works_everywhere_and_a_student_gets_a_file(server):
    own = (await server.ann.tap(await described(server.ann, ENDS), "Save")).note
    assert own.file("problem.game").decode() == ENDS + "\n"
    await server.mod.submit(await server.mod.tap(await described(server.mod, ENDS), "Save"), name="coins")
    ann = server.ann
    assert "coins" in await ann.suggestions("solve", "game", "coi")
    assert "\n4\n" in (await ann.slash("solve", game="coins", input="2 1 5")).note.text
    assert "wins by 4" in (await ann.slash("analyze", game="coins", position="2 / 1 5")).note.text
    assert "smallest lost" in (await ann.slash("grundy", game="coins")).note.text
    assert "counterexample" in (await ann.slash("claim", game="coins", formula="sum(a)")).note.text
    assert (await ann.slash("practice", game="coins")).note.labels("try", "try-answer")
    assert "Saved" in (await server.mod.slash("library set", name="two", positions="coins 3 / 1 5 2")).text


async def test_input_that_fits_no_format_opens_the_form_with_the_nearest_pattern(server):
    refusal = (await server.ann.slash("solve", input="2 3\n.#.\n...")).note
    form = filled(await server.ann.tap(refusal, "Describe my problem"))
    assert 'word(".#", w)' in form["description"] and form["input"] == "2 3\n.#.\n..."


async def test_a_counterexample_is_played_to_its_end(server):
    card = (await server.ann.slash("claim", game=ENDS.replace("\n", " "), formula="lead >= 0")).note
    assert "n = 3, a = [1,3,1]" in card.text
    match = (await server.ann.tap(card, "Play this position")).card
    while "to move" in match.text:
        await server.ann.tap_any_move(match, server.bot.app.rng)
    assert "nimbot wins, 3 to 2" in match.text
    assert filled(await server.ann.tap(card, "Try another formula")) == {"formula": "lead >= 0"}


async def test_a_formula_with_a_fault_reopens_and_one_about_a_live_game_is_refused(server):
    card = (await server.ann.slash("claim", game="1,3,4", formula="n % @everyone")).note
    assert "▸" in card.text and filled(await server.ann.tap(card, "Correct it")) == {
        "formula": "n % @everyone"
    }
    offer = (await server.ann.slash("play", game="kayles", position="5 7", opponent=server.bob)).card
    await server.bob.tap(offer, "Accept")
    assert "could give away" in (await server.ann.slash("claim", game="0.77", formula="n")).refusal


@pytest.mark.parametrize(
    "description",
    [
        "let a = sum(i*i for i in 1..10**6); n -> n-1 if a > 0",
        "read n; parts [1]*(n*10**5); h -> h-1",
        "p[] -> p + p",
        "read n; start n; h -> [h-1, h-1, h-1]",
    ],
)
async def test_a_heavy_description_never_runs_in_the_bots_own_process(server, description):
    """The driver fails a test in which the event loop stalls."""
    for command in ("play", "analyze"):
        assert (await server.ann.slash(command, game=description, position="9")).refusal
    assert not starts.is_playable("read n; parts [1]*(n*10**5); h -> h-1", "9")


async def test_grundy_draws_outcomes_and_leads(server):
    outcomes = (await server.ann.slash("grundy", game="let k = 2; n -> n-j for j in 1..k; stuck wins")).note
    assert "W L W W L W" in outcomes.alt and "bright L loses" in outcomes.text
    leads = (await server.ann.slash("grundy", game="a,b -> (a-1, b) gain a; (a, b-1) gain 1", upto=5)).note
    assert "first player's lead" in leads.text
    lost = (await server.ann.slash("grundy", game="word s -> s[1:] if s")).note
    assert "loses" in (await server.ann.tap(lost, lost.labels("analysis")[0])).note.text


@pytest.mark.parametrize(("problem", "given"), [("parigame", "1 2 2 1 1 1"), ("cses-another", "1 3 1 2 3")])
async def test_every_format_that_is_a_game_can_be_analysed_and_played(server, problem, given):
    solved = (await server.ann.slash("solve", problem=problem, input=given)).note
    case = (await server.ann.tap(solved, solved.labels("case")[0])).note
    assert "to move" in (await server.ann.tap(case, "Play this position")).card.text
    assert "The player to move wins" in (await server.ann.slash("analyze", game=problem, position=given)).text


@pytest.mark.parametrize("key", PATTERNS)
async def test_every_pattern_gets_a_test_within_one_requests_allowance(server, key):
    assert "Run your program" in (await server.ann.slash("tests", game=PATTERNS[key].description)).text
