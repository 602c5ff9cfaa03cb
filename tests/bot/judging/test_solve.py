"""/solve, by every way in."""

from random import Random

import pytest

from solver import nim_sum, solve
from solver.judging import problems
from solver.judging.solving import Input
from tests.bot.steps import read_through

SAMPLE = "4\n100\n1\n0 0 \n100\n3\n0 1\n0 20\n0 30 \n100\n2\n2 3\n3 2\n10\n2\n1 2 \n2 3\t\n"
OUTPUT = "```\n0\n0\n0\n1\n```"


async def test_the_sample_as_an_option_a_file_a_form_and_a_message(server):
    ann, file = server.ann, ("message.txt", SAMPLE.encode("utf-16"))
    replies = [
        await ann.slash("solve", input=SAMPLE.replace("\n", " ")),
        await ann.slash("solve", file=file),
        await ann.submit(await ann.slash("solve"), input=SAMPLE),
        await ann.submit(await ann.slash("solve"), file=file),
        await ann.menu("Solve", f"why is this wrong?\n```\n{SAMPLE}```"),
        await ann.menu("Solve", "here it is, case 2", [file]),
    ]
    assert all(reply.refusal.startswith(OUTPUT) for reply in replies)


async def test_a_form_outlives_a_restart(server):
    form = await server.ann.slash("solve")
    await server.restart()
    assert (await server.ann.submit(form, input=SAMPLE)).refusal.startswith(OUTPUT)


async def test_a_case_is_explained_shared_and_played(server):
    note = (await server.vi.slash("solve", input=SAMPLE)).note
    case = (await server.vi.tap(note, "Bộ 4: 1")).note
    assert (
        "`1,2 0,1`" in case.text and "10×10" in case.alt and "2,3 1 |" in await read_through(server.vi, case)
    )
    assert "Winning move" in (await server.vi.tap(case, "Chia sẻ")).card.text
    assert (await server.vi.tap(note, "Chia sẻ")).card.text.startswith(OUTPUT)
    assert (await server.vi.tap(case, "Chơi thế cờ này")).card.position == "10: 1,2 2,3"
    assert (await server.vi.tap(note, "Bộ 3: 0")).note.labels("play", "share") == ["Chia sẻ"]


async def test_every_case_of_the_largest_input_is_explained_whole(server):
    cases = [[divmod(n, 999) for n in Random(seed).sample(range(999, 999**2), 99)] for seed in range(20)]
    text = "20\n" + "".join("999\n99\n" + "".join(f"{x} {y}\n" for x, y in cells) for cells in cases)
    note = (await server.ann.slash("solve", file=("big.in", text.encode()))).note
    assert note.text.startswith(f"```\n{solve('winstrat', text).output}```")
    for label, cells in zip(note.labels("case"), cases, strict=True):
        case = (await server.ann.tap(note, label)).note
        assert "Winning move" in case.text
        await read_through(server.ann, case)
        assert all(f"\n{x},{y} " in case.file("explanation.txt").decode() for x, y in cells if y)


async def test_pasted_data_is_never_stored_and_its_buttons_say_when_it_is_gone(server):
    notes = [(await server.ann.slash("solve", input="1 999 1 987 654")).note]
    await server.wait(1820)
    assert "gone" in (await server.ann.tap(notes[0], "Case 1: 1")).refusal
    notes.append((await server.ann.slash("solve", input="1 999 1 987 654")).note)
    await server.restart()
    assert "gone" in (await server.ann.tap(notes[1], "Share")).refusal
    assert all(b"987" not in file.read_bytes() for file in server.database.parent.iterdir())


@pytest.mark.parametrize(
    ("member", "text", "cause"),
    [
        ("ann", "2\n5 1\n1 1\n5 2\n1 <@1>\n", "Line 5, case 2: expected a whole number, found `<@1>`"),
        ("ann", "1\n5\n2\n1 1\n", "case 1 expects 2 cells, found 1"),
        ("vi", "1\n5\n1\n5 1\n", "Dòng 4, bộ 1: ô (5, 1) nằm ngoài bảng 5×5. Có phải bạn đánh số từ 1?"),
    ],
)
async def test_bad_input_names_line_case_and_cause_and_gives_no_verdicts(server, member, text, cause):
    refusal = (await getattr(server, member).slash("solve", file=("a.in", text.encode()))).refusal
    assert cause in refusal and "```" not in refusal


async def test_a_file_over_the_limit_is_refused_before_it_is_downloaded(server, monkeypatch):
    monkeypatch.setattr("discord.Attachment.read", None)
    big = ("big.in", b" " * (4 << 20) + b"1")
    for reply in (
        await server.ann.slash("solve", file=big),
        await server.ann.slash("check", input=big, output=big),
    ):
        assert "4 MiB" in reply.refusal and "nimsolve" in reply.refusal


async def test_long_output_is_a_file_and_any_case_can_be_reached(server):
    text = "".join(f"{n} {n + 1}\n" for n in range(3000))
    note = (await server.ann.slash("solve", file=("a.txt", text.encode()), problem="poj-wythoff")).note
    assert note.file("output.txt").decode() == solve("poj-wythoff", text).output
    form = await server.ann.tap(note, "Another case…")
    assert "`2998,2999`" in (await server.ann.submit(form, number="2999")).note.text
    form = await server.ann.tap(note, "Another case…")
    assert "no case 3001" in (await server.ann.submit(form, number="3001")).refusal


@pytest.mark.parametrize("problem", problems.KEYS)
async def test_every_format_goes_from_tests_through_solve_to_check(server, problem):
    made = (await server.vi.slash("tests", problem=problem, seed=7)).note
    given, expected = (made.file(f"{problem}-7.{end}") for end in ("in", "out"))
    note = (await server.vi.slash("solve", file=("a.in", given), problem=problem)).note
    assert expected.decode() in note.text or note.file("output.txt") == expected
    assert (await server.vi.tap(note, note.labels("case")[0])).note.text
    assert (
        "✅"
        in (
            await server.vi.slash("check", input=("a", given), output=("b", expected), problem=problem)
        ).refusal
    )
    lines = expected.splitlines()
    wrong = b"\n".join(lines[::-1]) if len(lines) > 1 else expected[::-1]
    assert (
        "❌"
        in (await server.vi.slash("check", input=("a", given), output=("b", wrong), problem=problem)).refusal
    )


async def test_tests_followed_by_check_diagnoses_ordinary_multiplication(server):
    made = (await server.ann.slash("tests", seed=11)).note
    given = made.file("winstrat-11.in")
    cases = Input(problems.get("winstrat"), given).cases()
    output = "".join(f"{int(nim_sum(x * y for x, y in cells) != 0)}\n" for _, cells in cases)
    replies = [
        await server.ann.slash("check", input=("a.in", given), output=("a.out", output.encode())),
        await server.ann.submit(
            await server.ann.slash("check"), output=f"```\n{output}```", **{"input-file": ("a", given)}
        ),
        await server.ann.submit(await server.ann.tap(made, "Check my output…"), output=output),
    ]
    for reply in replies:
        assert "match ordinary multiplication" in reply.refusal and "Smallest failing case" in reply.refusal
    assert "both" in (await server.ann.slash("check", input=("a.in", given))).refusal


async def test_warnings_and_a_pasted_output_are_reported(server):
    assert "agrees" in (await server.ann.slash("solve", input=f"Input: {SAMPLE} Output: 0 0 0 1")).refusal
    assert (
        "⚠️ Line 1, case 1: cell (1, 1) is repeated"
        in (await server.ann.slash("solve", input="1 2 2 1 1 1 1")).refusal
    )


async def test_solve_works_as_a_user_install_and_offers_no_match_there(server):
    commands = await server.bot.http.get_global_commands(server.bot.application_id)
    anywhere = {
        c["name"] for c in commands if 1 in c["integration_types"] and sorted(c["contexts"]) == [0, 1, 2]
    }
    assert anywhere == {"solve", "Solve", "tests", "check", "describe", "claim"}
    server.extra = {"authorizing_integration_owners": {"1": str(server.ann.id)}}
    note = (await server.ann.slash("solve", input=SAMPLE)).note
    assert note.text.startswith(OUTPUT) and (await server.ann.tap(note, "Case 4: 1")).note.labels(
        "play", "share"
    ) == ["Share"]


async def test_one_users_pile_of_requests_is_limited_and_nobody_elses_is(server):
    async with server.at_once():
        pile = [await server.ann.slash("solve", input="1 2", problem="poj-wythoff") for _ in range(6)]
        other = await server.bob.slash("solve", input="1 2", problem="poj-wythoff")
    assert sum("still being worked on" in reply.refusal for reply in pile) == 3
    assert other.refusal.startswith("```\n0\n```")


async def test_the_menu_entry_reads_a_forwarded_message(server):
    forwarded = await server.ann.actor.forward(
        await server.bob.actor.send(server.channel, SAMPLE), server.channel
    )
    assert server.checked(
        await server.ann.actor.context_menu(server.channel, "Solve", forwarded)
    ).refusal.startswith(OUTPUT)
