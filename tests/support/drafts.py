"""A sheet being edited, as its form asks the server about it."""

from combat.dice.rolling import ScriptedDice
from combat.projection.drafts import ChosenTask, Edit, as_written, draft_of


class Form:
    def __init__(self, ruleset, **sheet):
        self.ruleset = ruleset
        self.values = self.before = as_written(ruleset.read_sheet(sheet))
        self._ask()

    @property
    def sheet(self):
        return self.ruleset.read_sheet(self.values)

    def type(self, at, value):
        self.values = holder = as_written(self.values)
        *outer, last = (int(step) if step.isdecimal() else step for step in at.split("."))
        for step in outer:
            holder = holder[step]
        holder[last] = value
        return self._ask()

    def do(self, at, label, answer="", faces=()):
        return self._ask(ChosenTask(at, label, answer), faces)

    def hint(self, at):
        return next((each.text for each in self.draft.advice.hints if each.at == at), None)

    def tasks(self, at):
        return {each.label: each for each in self.draft.advice.tasks if each.at == at}

    def _ask(self, task=None, faces=()):
        edit = Edit(self.before, self.values, task)
        self.draft = draft_of(self.ruleset, edit, ScriptedDice({"hit points": faces}))
        self.values = self.values | self.draft.changes
        if self.draft.advice:
            self.before = self.values
        return self
