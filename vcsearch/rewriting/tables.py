"""Write out a class's labelings of some points, with the identities that limit them."""

from hypothesis_classes.formula.definition import Definition, Points

from ..checker.cases import Assumptions
from ..checker.fields import Budget
from ..checker.table import table
from ..runtime.clock import check_time
from .identities import Identity, identity_against

_SIMPLEX_WORK = 5_000  # in the table's units


def table_with_identities(
    definition: Definition, points: Points, work: int
) -> tuple[set[int], list[list[Identity]]]:
    budget, parts = Budget(work, "writing the table", check_time), []

    def identities(within: Assumptions) -> list[Identity]:
        """Extend each choice of truth values that is possible by one more atom."""
        found: list[Identity] = []
        cells: list[dict[int, bool]] = [{}]
        for atom in range(len(within.form.polynomials)):
            longer = [cell | {atom: truth} for cell in cells for truth in (False, True)]
            cells, conflicts = [], list[dict[int, bool]]()
            for cell in longer:
                if not any(conflict.items() <= cell.items() for conflict in conflicts):
                    budget.spend(_SIMPLEX_WORK)
                    if (identity := identity_against(within, cell)) is None:
                        cells.append(cell)
                    else:
                        found.append(identity)
                        conflicts.append(within.conflict(identity))
        parts.append(found)
        return found

    return table(definition, points, identities, budget), parts
