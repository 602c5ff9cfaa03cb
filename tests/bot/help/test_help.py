from solver.games import RULESETS


async def test_help_leads_to_the_rules_and_a_match(server):
    note = (await server.ann.slash("help")).note
    for label, ruleset in zip(note.labels("rules"), RULESETS.values(), strict=True):
        rules = (await server.ann.tap(note, label)).note
        assert ruleset.notation.example in rules.text
    assert "to move" in (await server.ann.tap(rules, "Play")).card.text
