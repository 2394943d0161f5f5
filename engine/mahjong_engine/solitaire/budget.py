"""A limit on a search, in steps rather than seconds, so that every machine gives one answer."""


class OutOfSteps(Exception):
    pass


class StepBudget:
    def __init__(self, steps: float) -> None:
        self.spent = 0
        self._steps = steps

    def spend(self, steps: int) -> None:
        self.spent += steps
        if self.spent > self._steps:
            raise OutOfSteps
