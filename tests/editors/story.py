"""One sitting, the same in each editor: Mia has a guide open when Ana's edits arrive."""

from tests.repos import ANA, MIA

GUIDE = """\
# The lake house

🏊 Café guests, take note. The pond is safe for swimming.

Visitors must close the gate behind them.

The loft sleeps 12 people.

We recieve post on Mondays.

Please utilize the side door after dark.

Children can utilize the small canoe.

In winter we utilize the wood stove.
"""

NEGATED = "The pond is not safe for swimming."
WEAKENED = "Visitors should close the gate behind them."
RECOUNTED = "The loft sleeps 4 people."
RULES = "Dogs are welcome in the garden.\n"


class Story:
    def __init__(self, shared, root):
        self.shared = shared
        shared.commit(MIA, {"guide.md": GUIDE, "rules.md": RULES}, "Start the guide")
        self.mine = shared.clone(root)
        self.guide = root / "guide.md"

    def pull(self):
        """Ana changes the meaning three times in the guide and once in the rules, and a typo."""
        self.shared.replace("guide.md", "The pond is safe for swimming.", NEGATED)
        self.shared.replace("guide.md", "Visitors must close the gate behind them.", WEAKENED)
        self.shared.replace("guide.md", "The loft sleeps 12 people.", RECOUNTED)
        self.shared.replace("guide.md", "recieve", "receive")
        self.shared.replace("rules.md", "are welcome", "are never welcome")
        self.shared.commit(ANA, message="Small updates")
        self.mine.git("pull", "-q", "--ff-only")
