"""Rule sets, and the switches that they are made of."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields, replace
from typing import Any, Literal

from storydec.game.parts import BadSetup

_CHOICES: dict[str, tuple[object, ...]] = {
    "approval": ("unanimous", "majority"),
    "tie_break": ("shared", "tokens", "invested"),
    "calm_opening": (False, True),
    "trailing_first": (False, True),
}


@dataclass(frozen=True, slots=True)
class Rules:
    """The defaults are the rule set `printed`. A number that is 0 switches its rule off."""

    approval: Literal["unanimous", "majority"] = "unanimous"
    max_rounds: int = 0
    max_proposals: int = 3
    tie_break: Literal["shared", "tokens", "invested"] = "shared"
    """`invested`: among the top scores, most tokens paid for cards and events wins, bids apart; then most left."""
    calm_opening: bool = False
    """The first market is dealt without events."""
    max_steps: int = 0
    """The most steps up, and the most steps down, of a free-choice project."""
    step_price: int = 0
    """The least that a free-choice project costs per step up, net of what it takes from the bank."""
    repair_price: int = 0
    """So many tokens paid for an event win back one lost step."""
    collapse_space: int = 0
    """Nobody wins if an area ends on this space or lower."""
    max_votes: int = 0
    """The game has no more rounds than so many votes allow, at one a seat: a larger table plays fewer."""
    trailing_first: bool = False
    """An auction goes from the lowest score up, then from the least invested, and only then from the chair."""

    def __post_init__(self) -> None:
        for switch in fields(self):
            name, value = switch.name, getattr(self, switch.name)
            least = 1 if name == "max_proposals" else 0
            if name in _CHOICES:
                if type(value) is not type(switch.default) or value not in _CHOICES[name]:
                    known = ", ".join(str(choice).lower() for choice in _CHOICES[name])
                    raise BadSetup("game.setup.switch_choice", name=name, value=repr(value)[:40], known=known)
            elif type(value) is not int or value < least:
                raise BadSetup("game.setup.switch_number", name=name, value=repr(value)[:40], least=least)

    @staticmethod
    def named(name: str) -> "Rules":
        if name not in RULE_SETS:
            raise BadSetup("game.setup.unknown_rules", name=name, known=", ".join(RULE_SETS))
        return RULE_SETS[name]

    def switched(self, switches: Mapping[str, Any]) -> "Rules":
        """These rules with some switches changed. A `max_rounds` named without `max_votes` holds at every table."""
        known = self.switches()
        for name in switches:
            if name not in known:
                raise BadSetup("game.setup.unknown_switch", name=name, known=", ".join(known))
        if "max_rounds" in switches:
            switches = {"max_votes": 0, **switches}
        return replace(self, **switches)

    def at_table(self, players: int) -> "Rules":
        """These rules with `max_rounds` as it holds for so many players."""
        if not self.max_votes:
            return self
        rounds = max(1, self.max_votes // players)
        return replace(self, max_rounds=min(rounds, self.max_rounds or rounds))

    def switches(self) -> dict[str, Any]:
        """Every switch spelled out, as a game file holds them."""
        return asdict(self)


PRINTED = Rules()
CLASSROOM = Rules(
    max_rounds=7,
    max_votes=25,
    max_proposals=2,
    tie_break="invested",
    calm_opening=True,
    max_steps=3,
    step_price=2,
    repair_price=2,
    trailing_first=True,
)
RULE_SETS = {"printed": PRINTED, "classroom": CLASSROOM}


def as_rules(rules: Rules | str | Mapping[str, object]) -> Rules:
    """From a rule set, its name, or switches over `printed`."""
    if isinstance(rules, Rules):
        return rules
    return Rules.named(rules) if isinstance(rules, str) else PRINTED.switched(rules)
