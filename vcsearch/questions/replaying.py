"""What does a black box's certificate show? Only code that the user supplies is run."""

from hypothesis_classes import BlackBox, InputError, black_box, registry
from hypothesis_classes.black_boxes import is_classifier
from hypothesis_classes.formula.definition import Definition
from hypothesis_classes.formula.printing import text
from hypothesis_classes.spec import AnySpec, resolve

from ..checker.fields import Json, Rejected, field
from ..plugins.replay import read_lower, replay, stated_domain
from ..plugins.runner import BoxRunner
from .verification import Verdict

_UNCHECKED = "the labelings were not checked: supply the black box, as with --plugin FILE"


def replayed(certificate: Json, supplied: AnySpec | None) -> Verdict:
    domain, label = stated_domain(certificate), field(certificate["class"], "spec", str)
    if certificate["lower"] is None:
        return Verdict(True, "It claims no bound.", measure="vc")
    points, recipes = read_lower(domain, field(certificate, "lower", dict))
    box = _plugged_in(label) if supplied is None else _supplied(supplied, domain)
    if box is None:
        claim = f"It claims that the black box {label!r:.200} shatters {len(points)} points."
        reason = f"{claim} Its labelings were not checked, so it shows no bound."
        return Verdict(True, reason, measure="vc", warnings=(_UNCHECKED,))
    if box.domain != domain:
        raise Rejected("its `point` or `on` is not that of the black box")
    with BoxRunner(box) as runner:
        try:
            replay(runner, points, recipes)
        except Rejected as fault:
            return Verdict(False, str(fault), warnings=runner.warnings)
    reason = f"The black box reproduced the {len(recipes):,} labelings of its {len(points)} points."
    doubts = () if box.spec == label else (f"the label {label!r:.200} is not that of the box",)
    return Verdict(True, reason, box, "vc", len(points), "replayed", warnings=doubts)


def _supplied(spec: AnySpec, domain: Definition) -> BlackBox:
    if is_classifier(spec):
        return black_box(", ".join(domain.point), fit=spec, on=text(domain.on))
    if not isinstance(box := resolve(spec), BlackBox):
        raise InputError(f"the certificate is of a black box, but `{box.spec:.200}` is a formula")
    return box


def _plugged_in(label: str) -> BlackBox | None:
    """The label chooses among what the user's files offer; a sole offer needs no label."""
    offers = registry.given.get()
    if label.partition("(")[0] not in offers:
        if len(offers) != 1:
            return None
        (label,) = offers
    with registry.untrusted():
        box = resolve(label)
    return box if isinstance(box, BlackBox) else None
