from django import forms

from combat.tactics.simulation import MAX_RUNS

MOST_SEED = 999_999_999

_RUNS = f"Give a whole number of runs from 1 to {MAX_RUNS:,}."
_SEED = f"Give a whole number from 0 to {MOST_SEED:,}, or leave it empty."
_FAULTS = ("required", "invalid", "min_value", "max_value")


class SimulationForm(forms.Form):
    runs = forms.IntegerField(
        min_value=1,
        max_value=MAX_RUNS,
        initial=200,
        help_text="200 runs give a chance to within 7 points, and 1,000 to within about 3.",
        error_messages=dict.fromkeys(_FAULTS, _RUNS),
    )
    seed = forms.IntegerField(
        min_value=0,
        max_value=MOST_SEED,
        required=False,
        help_text="Empty for fresh dice. The same seed repeats a test exactly.",
        error_messages=dict.fromkeys(_FAULTS, _SEED),
    )
