from bot.core.client import Client
from bot.core.erasure import Erasure
from bot.core.feature import Feature
from bot.core.presses import OpensForm
from bot.judging import service
from bot.judging.commands import checking, slash, solving
from bot.judging.model import Pastes


async def _drop_old_pastes(client: Client) -> None:
    client.app.memory(Pastes).sweep(client.app.wall_time())


FEATURE = Feature(
    commands=[slash.solve, slash.solve_message, slash.tests, slash.check],
    presses={
        "solve": solving.solve_form,
        "solve-with": OpensForm(solving.ask_for_input),
        "tests-of": checking.tests_of,
        "check-with": OpensForm(checking.ask_for_both),
        "case": solving.case,
        "case-step": solving.turn_case,
        "which-case": OpensForm(solving.which_case),
        "case-form": solving.case_form,
        "share": solving.share,
        "check": checking.check_form,
        "check-any-case": checking.check_form_in_any_case,
        "ignore-case": checking.check_again_in_any_case,
        "check-test": OpensForm(checking.check_test),
        "test-output": OpensForm(checking.ask_for_test_output),
        "output-form": checking.check_seed,
        "read-as": solving.read_as,
        "check-seed": checking.check_seed,
    },
    erasure=Erasure(withdraw=service.forget_pastes),
    chore=_drop_old_pastes,
)
