from hypothesis import given
from hypothesis import strategies as st

from solver.impartial import amounts

runs = st.lists(st.tuples(st.integers(1, 400), st.integers(0, 150)), min_size=1, max_size=4)


@given(runs, st.integers(0, 600))
def test_runs_behave_as_the_list_of_their_amounts(pairs, heap):
    listed = sorted({amount for low, more in pairs for amount in range(low, low + more + 1)})
    kept = amounts.parse(",".join(f"{low}..{low + more}" for low, more in pairs))
    assert (list(kept), len(kept), kept[-1], heap in kept) == (
        listed,
        len(listed),
        listed[-1],
        heap in listed,
    )
    assert list(amounts.up_to(kept, heap)) == [amount for amount in listed if amount <= heap]
    assert amounts.parse(amounts.written(kept)) == kept


def test_a_wide_set_is_never_listed():
    assert amounts.parse("1,3..100000").runs == (range(1, 2), range(3, 100_001))
