"""What the solver raises."""


class StrategyError(ValueError):
    """No strategy has that name, or a plugin's misbehaved."""


class Contradiction(ValueError):
    """No secret gives all these replies."""
