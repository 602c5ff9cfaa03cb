"""Input for another problem, problems given by their game, and mishaps with forms and files."""

from tests.bot.judging.test_solve import SAMPLE

NIM_SAMPLE = "3\n4\n5 7 2 5\n2\n4 1\n3\n3 5 6\n"
RULE = "n -> n-k*k for k in 1..isqrt(n) if k != 2"


async def test_input_for_another_problem_is_offered_as_one_tap_and_never_switched_to(server):
    ann = server.ann
    for reply in (
        await ann.slash("solve", input=NIM_SAMPLE.replace("\n", " ")),
        await ann.submit(await ann.slash("solve"), input=NIM_SAMPLE),
        await ann.menu("Solve", f"{server.bob.mention} is this right?\n```\n{NIM_SAMPLE}```"),
    ):
        assert "WINSTRAT was assumed" in reply.refusal and "first" not in reply.refusal
        assert (await ann.tap(reply.note, "CSES Nim Game I")).refusal.startswith(
            "```\nfirst\nfirst\nsecond\n```"
        )
    named = (await ann.slash("solve", input=NIM_SAMPLE, problem="winstrat")).note
    assert "assumed" not in named.text and "CSES Stair Game" in named.controls
    checked = (
        await ann.slash("check", input=("a", NIM_SAMPLE.encode()), output=("b", b"first first first"))
    ).note
    verdict = (await ann.tap(checked, "CSES Nim Game I")).refusal
    assert "Wrong answer on 1 of 3" in verdict and "```\n1\n3\n3 5 6\n```" in verdict


async def test_a_game_stands_in_for_a_problem_in_tests_solve_and_check(server):
    ann, options = server.ann, {"game": RULE, "layout": "each", "words": "Yes,No"}
    made = (await ann.slash("tests", seed=3, range="1..500", **options)).note
    given, expected = made.file("game-3.in"), made.file("game-3.out").decode()
    form = await ann.slash("solve", **options)
    await server.restart()
    solved = (await ann.submit(form, file=("a", given))).note
    assert solved.file("output.txt").decode() == expected and f"`{RULE}`" in solved.text
    assert "✅" in (await ann.submit(await ann.tap(made, "Check my output…"), output=expected)).refusal
    wrong = (
        await ann.slash(
            "check", input=("a", given), output=("b", expected.replace("No", "Yes").encode()), **options
        )
    ).note
    assert (
        "```\n1\n2\n```" in wrong.text and (await ann.tap(wrong, "Play this position")).card.position == "2"
    )
    for bad, cause in [
        ({"problem": "dp-k", "game": "nim"}, "not both"),
        ({"words": "a,b"}, "go with a game"),
        ({"problem": "x"}, "no problem"),
    ]:
        assert cause in (await ann.slash("tests", **bad)).refusal
    assert "too long" in (await ann.slash("solve", game="n -> n+1", input="1 1 5")).refusal
    assert await ann.suggestions("solve", "problem", "hacker") == ["bowling-pins", "deforestation"]


async def test_check_notices_swapped_files_and_a_form_that_was_cut_off(server):
    swapped = await server.ann.slash("check", input=("a", b"0\n0\n0\n1\n"), output=("b", SAMPLE.encode()))
    assert "swapped" in swapped.refusal
    form = await server.ann.slash("check", problem="poj-wythoff")
    assert (
        "Attach it as a file"
        in (await server.ann.submit(form, input=("10 200\n" * 600)[:4000], output="1")).refusal
    )


async def test_share_posts_once(server):
    note = (await server.ann.slash("solve", input=SAMPLE)).note
    async with server.at_once():
        replies = [await server.ann.tap(note, "Share") for _ in range(3)]
    assert len(server.history()) == 1 and sum("already" in reply.text for reply in replies) == 2


async def test_the_largest_test_is_attached_where_it_fits(server):
    note = (await server.ann.slash("tests", problem="cses-grundy", seed=1, largest=True)).note
    assert note.file("cses-grundy-1-largest.in").startswith(b"100000\n")
    assert "--largest" in (await server.ann.slash("tests", problem="nim-product", largest=True)).refusal


async def test_the_button_under_a_test_that_broke_its_statement_gives_no_verdict(server):
    card = (await server.ann.slash("guess")).card
    assert (
        "lacked the move 1" in (await server.press_id(server.ann, card, "check-test:cses-sticks:5")).refusal
    )


async def test_a_problem_given_by_its_game_notices_swapped_files_and_another_layout(server):
    files = {"input": ("a.txt", b"second\nfirst\n"), "output": ("b.txt", b"2\n2\n5\n")}
    assert "swapped" in (await server.ann.slash("check", game="1,3,4", layout="each", **files)).refusal
    assert (
        "another layout: single, each"
        in (await server.ann.slash("solve", game="1,3,4", input="3\n2\n7\n5")).refusal
    )


async def test_check_offers_to_ignore_capitals_and_names_words(server):
    ann, given = server.ann, ("a", NIM_SAMPLE.encode())
    files = {"input": given, "output": ("b", b"First First SECOND"), "problem": "cses-nim"}
    note = (await ann.slash("check", **files)).note
    assert "❌" in note.text and "✅" in (await ann.tap(note, "Ignore capitals")).refusal
    assert "✅" in (await ann.slash("check", **files, **{"ignore-case": True})).refusal
    form = await ann.slash("check", problem="cses-nim", **{"ignore-case": True})
    assert "✅" in (await ann.submit(form, input=NIM_SAMPLE, output="FIRST FIRST Second")).refusal
    other_words = await ann.slash("check", input=given, output=("b", b"Alice Alice Bob"), game="nim")
    assert "words" in other_words.refusal


async def test_one_case_whose_lines_were_joined_is_offered_as_nim(server):
    assert "CSES Nim Game I" in (await server.ann.slash("solve", input="1 4 5 7 2 1")).note.controls


async def test_input_that_fits_no_format_is_told_of_the_game_option(server):
    assert "`game`" in (await server.ann.slash("solve", input="3 abc 4 5 x")).refusal


async def test_every_rule_error_offers_the_guide_and_every_doubt_is_shown(server):
    for command, options in [
        ("analyze", {"position": "5"}),
        ("grundy", {}),
        ("play", {}),
        ("solve", {"input": "1 1 5"}),
        ("tests", {}),
    ]:
        for rule in ("n -> n-", "n -> n"):
            note = (await server.ann.slash(command, game=rule, **options)).note
            assert "what one part can become" in (await server.ann.tap(note, "How to write a rule")).text
        reply = await server.ann.slash(command, game="n -> n-1; n/2 if n>0 & n%2==0", **options)
        assert "bit by bit" in reply.text, command


async def test_a_split_too_wide_for_a_button_is_refused_for_that(server):
    rule = f"n -> [{', '.join(['n-1000'] * 30)}]"
    assert "fit on a button" in (await server.ann.slash("play", game=rule, position="1999")).refusal
