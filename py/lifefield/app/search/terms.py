"""What a search is of. The same terms always give the same soups, and so name one haul."""

from typing import NamedTuple
from urllib.parse import quote, unquote

from lifefield.soups.batch import searchable
from lifefield.soups.plan import random_root
from lifefield.soups.symmetries import check_seed, check_symmetry

HAUL = "haul"
"""The kind of record that holds one."""

LONGEST = 200
"""Characters of each term that are taken from a link, as from a field."""


class Terms(NamedTuple):
    rule: str
    symmetry: str
    seed: str

    @staticmethod
    def in_link(fragment: str) -> "Terms":
        """A plus sign stays one, since symmetries have it in their names."""
        pairs = (pair.partition("=") for pair in fragment.removeprefix("#").split("&"))
        given = {name: unquote(value)[:LONGEST] for name, _, value in pairs}
        rule, symmetry = given.get("search") or "B3/S23", given.get("symmetry") or "C1"
        return Terms(rule, symmetry, given.get("seed") or random_root())

    @property
    def link(self) -> str:
        rule, symmetry, seed = (quote(term, "/+") for term in self)
        return f"#search={rule}&symmetry={symmetry}&seed={seed}"

    @property
    def key(self) -> str:
        return f"{HAUL}-{' '.join(self)}"

    def checked(self) -> "Terms":
        """In their one spelling. Whether the rule explodes is for a worker to find out."""
        rule = searchable(self.rule)
        return Terms(str(rule), check_symmetry(self.symmetry), check_seed(self.seed.strip()))
