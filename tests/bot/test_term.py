"""A class of twelve, through a week of the term."""

import re

from solver import games
from tests.bot.steps import answer_and_go_on, exported, open_task, posted, type_answer

DAY = 86400


def problem(game, position):
    ruleset = games.get(game)
    return game, ruleset.symmetry.identity(ruleset.notation.parse_position(position))


async def test_a_saved_set_homework_a_scheduled_race_and_each_students_own_mistakes(server):
    coach, students = server.mod, [server.member(f"student {number:02}") for number in range(12)]
    missed = {student: set() for student in students}

    async def answer(student, right, card=None):
        if not right:
            missed[student].add(problem(*open_task(server, student)))
        await (
            answer_and_go_on(server, student, card, right) if card else type_answer(server, student, right)
        )

    await coach.slash("settings", timezone="Asia/Ho_Chi_Minh")
    await coach.slash("library rule", name="divisors", rule="n -> d for d in divisors(n) if d < n")
    await coach.slash("library set", name="week 1", positions="divisors 12 8 7; nim 11 12 7; kayles 5 3")
    homework = (await coach.slash("homework assign", set="week 1", days=3)).card
    for number, student in enumerate(students):
        card = (await student.tap(homework, "Start")).note
        await student.tap(card, "Begin")
        for step in range(3):
            await answer(student, step != number % 4, card)
    report = (await coach.slash("homework report")).note
    assert "12 started, 12 finished" in report.text and report.text.split("```")[1].count("✗") == 9
    assert sum("9 of 12 right" in label for label in report.controls) == 3

    agenda = (await coach.slash("night start", format="race", day="tomorrow", time="19:30")).card
    start = int(re.search(r"<t:(\d+):F>", agenda.text)[1])
    for student in students:
        await student.tap(agenda, "Join")
    await server.jump(start - server.now - 400)
    await server.wait(390)
    (board,) = posted(server, "🏎️ Race ·")
    assert {server.pings(student) for student in students} == {2}
    for student in students:
        await student.tap(board, "Start")
    for rung in range(13):
        await server.wait(5)
        if rung == 4:
            await server.restart(down=600)
        for number, student in enumerate(students):
            if rung <= number + 1:
                await answer(student, rung != number // 2)
    await server.wait(300)
    rows = await exported(server)
    assert [(row["user"], int(row["solved"])) for row in rows] == [
        (str(students[number].id), number + 1) for number in reversed(range(12))
    ]
    assert float(rows[0]["seconds"]) <= 66 and "Missed 2 times" in posted(server, "Missed ")[0].text

    await server.jump(DAY)
    for student in students:
        card, returned = (await student.slash("practice")).note, set()
        while "once missed" in card.text:
            returned.add(problem(*open_task(server, student)))
            await answer(student, True, card)
        assert returned == missed[student] and returned
