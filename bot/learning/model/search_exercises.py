"""Generated exercises on interactive binary search."""

from dataclasses import replace
from random import Random

from bot.learning.model.exercises import Feedback, Question
from solver.core.explanation import Sentence
from solver.core.text import _
from solver.interactive import protocols
from solver.interactive.guessing import Judge


def _searching(rng: Random) -> Judge:
    judge = Judge(replace(protocols.get("classic"), high=100))
    return judge.replied(rng.randint(5, 30), "0").replied(rng.randint(60, 95), "1")


def best_query(rng: Random) -> Question:
    judge = _searching(rng)
    low, high, best = judge.left[0], judge.left[-1], judge.best_query()

    def feedback(query: int) -> Feedback:
        after = judge.hear(f"? {query}")
        result = _(
            "The judge replies {reply} to {x}, and {n} of the {total} numbers stay.",
            reply=after.exchanges[-1].reply,
            x=query,
            n=len(after.left),
            total=len(judge.left),
        )
        return Feedback((Sentence(result),), after)

    question = _(
        "The secret is from {low} to {high}. Which query leaves the fewest numbers, whatever the reply?",
        low=low,
        high=high,
    )
    others = rng.sample([x for x in range(low, high + 1) if abs(x - best) > 3], 3)
    return Question(question, tuple(sorted([best, *others])), best, feedback, shown=judge)


def next_bound(rng: Random) -> Question:
    judge, reply = _searching(rng), rng.choice("01")
    low, high, query = judge.left[0], judge.left[-1], judge.best_query()
    after = judge.replied(query, reply)
    asked = _("the smallest") if reply == "0" else _("the largest")
    question = _(
        "The secret is from {low} to {high}. You ask {x} and get {reply}. What is {end} number that it can now be?",
        low=low,
        high=high,
        x=query,
        reply=reply,
        end=asked,
    )
    left = _("That leaves {low} to {high}.", low=after.left[0], high=after.left[-1])
    feedback = Feedback((Sentence(judge.protocol.rule), Sentence(left)), after)
    answer = after.left[0] if reply == "0" else after.left[-1]
    return Question(
        question, (low, query - 1, query, query + 1, high), answer, lambda _claimed: feedback, shown=judge
    )
