"""The design checks, for any ruleset. Each plays a scenario at random and raises `Nonconforming`."""

from combat.conformance.checks import (
    frames_rebuild_views,
    offers_are_honoured,
    reloading_changes_nothing,
    secrets_leave_no_trace,
)
from combat.conformance.darkness import darkness_leaves_no_trace
from combat.conformance.dormant_groups import dormant_groups_leave_no_trace
from combat.conformance.enemy_sheets import enemy_sheets_leave_no_trace
from combat.conformance.missions import objectives_keep_their_secrets
from combat.conformance.playing import Nonconforming
from combat.conformance.scenery import scenery_keeps_its_secrets

CHECKS = (
    frames_rebuild_views,
    secrets_leave_no_trace,
    darkness_leaves_no_trace,
    scenery_keeps_its_secrets,
    objectives_keep_their_secrets,
    dormant_groups_leave_no_trace,
    enemy_sheets_leave_no_trace,
    reloading_changes_nothing,
    offers_are_honoured,
)

__all__ = ["CHECKS", "Nonconforming"]
