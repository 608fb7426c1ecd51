import pytest

from combat.conformance import CHECKS, checks


def each_design_check(*plays):
    """`plays` are pairs of fog and seed. A check for one kind of secret gets only the last, to save time."""
    return pytest.mark.parametrize(
        ("fog", "seed", "check"),
        [
            pytest.param(fog, seed, check, id=f"{fog}-{seed}-{check.__name__}")
            for check in CHECKS
            for fog, seed in (plays if check.__module__ == checks.__name__ else plays[-1:])
        ],
    )
