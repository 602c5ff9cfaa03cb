import gc

from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """The loaded code and tests live to the end, and looking through them again is a tenth of a run."""
    gc.freeze()
    gc.set_threshold(20_000)
