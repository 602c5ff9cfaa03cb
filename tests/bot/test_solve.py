"""/solve, by every way in."""

from random import Random

import pytest

from solver import solve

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
    assert "2⊗3=1" in case.text and "`1,2 0,1`" in case.text and "10×10" in case.alt
    assert "Winning move" in (await server.vi.tap(case, "Chia sẻ")).card.text
    assert (await server.vi.tap(note, "Chia sẻ")).card.text.startswith(OUTPUT)
    assert (await server.vi.tap(case, "Chơi thế cờ này")).card.position == "10: 1,2 2,3"
    assert (await server.vi.tap(note, "Bộ 3: 0")).note.labels() == ["Chia sẻ"]


async def test_every_case_of_the_largest_input_is_explained_whole(server):
    cases = [[divmod(n, 999) for n in Random(seed).sample(range(999, 999**2), 99)] for seed in range(20)]
    text = "20\n" + "".join("999\n99\n" + "".join(f"{x} {y}\n" for x, y in cells) for cells in cases)
    note = (await server.ann.slash("solve", file=("big.in", text.encode()))).note
    assert note.text.startswith(f"```\n{solve('winstrat', text).output}```")
    for label, cells in zip(note.labels("case"), cases, strict=True):
        case = (await server.ann.tap(note, label)).note
        assert "Winning move" in case.text
        assert all(f"{x}⊗{y}=" in case.file("explanation.txt").decode() for x, y in cells if y)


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
