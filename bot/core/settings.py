"""An exam's settings. Each is declared once, here, for `/exam create`, `/exam edit` and the terminal."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from math import inf
from operator import attrgetter
from typing import Any, Literal

from bot.core.grading import (
    check_expectation,
    check_units,
    checked_maximum,
    make_spec,
    scale_label,
    scale_name,
    usual_step,
)
from bot.core.names import size_text
from bot.core.typed import parse_number, parse_signed
from bot.core.words import N_, Words, dotted, mention
from engine.errors import UserError
from engine.evidence import Expectation, Model
from storage.records import Exam

Given = Mapping[str, Any]  # settings as typed, by name. One that is missing or None stays as it is


@dataclass(frozen=True)
class Setting:
    """`parse` turns what is typed into the field's value, and `shown` words that value."""

    name: str  # of the slash option
    field: str  # where an `Exam` keeps it
    kind: Any  # what is typed: a type, "role" or "channel"
    help: str
    parse: Callable[[Any], Any] = lambda typed: typed
    shown: Callable[[Words, Any], str] = lambda _, value: ""  # in the line that sums an exam up
    cleared_by: str = ""  # the choice of `/exam edit clear` that removes it
    flag: str = ""  # in the terminal
    flag_help: str = ""


# In the order of the options, which buttons depend on: add at the end. Defaults are the fields' own.
SETTINGS = (
    Setting(
        "max",
        "spec.max_score",
        float,
        N_("Full marks (100 unless you say)"),
        shown=lambda _, maximum: _("Out of {maximum}", maximum=maximum),
        flag="--max",
        flag_help="Full marks. [default: what the file or scale says, else 100]",
    ),
    Setting(
        "size",
        "spec.size",
        int,
        N_("How many take the subject, in all classes together"),
        shown=size_text,
        cleared_by="size",
        flag="--size",
        flag_help="The size of the whole class. With everyone's score, the answer is exact.",
    ),
    Setting(
        "scale",
        "scale",
        str,
        N_("Pick one, or type your own: A 30% / B 40% / C 30%, or A 93, A- 90, B+ 87, or mean=B"),
        scale_name,
        scale_label,
        flag="--scale",
        flag_help="Also 5-grade, percentile, csat, english, history, achievement, achievement-3, "
        "'A=30%,B=40%,C=30%', 'A 93, B 85' or 'mean=B'.  [default: 9-grade]",
    ),
    Setting(
        "role",
        "role",
        "role",
        N_("Only members with this role can submit"),
        attrgetter("id"),
        lambda _, role: _("needs the role {role}", role=mention("@&", role)) if role else "",
        cleared_by="role",
    ),
    Setting(
        "channel",
        "channel",
        "channel",
        N_("Scores submitted in this channel or thread go to this exam"),
        attrgetter("id"),
        lambda _, channel: _("tied to {channel}", channel=mention("#", channel)) if channel else "",
        cleared_by="channel",
    ),
    Setting(
        "extra_credit",
        "spec.extra_credit",
        str,
        N_("Points that can be earned above full marks, up to 20% of them"),
        parse_number,
        lambda _, extra: _("up to {extra} extra credit", extra=extra) if extra else "",
        flag="--extra-credit",
        flag_help="Points that can be earned above full marks.",
    ),
    Setting(
        "step",
        "spec.step",
        str,
        N_("The finest difference between scores, such as 0.1 (1 unless you say)"),
        parse_number,
    ),
    Setting(
        "expected_mean",
        "expectation.mean",
        str,
        N_("The class mean that you expect"),
        parse_number,
        lambda _, mean: "" if mean is None else _("expected mean {mean}", mean=mean),
        cleared_by="expectations",
        flag="--prior-mean",
        flag_help="The class mean that you expected.",
    ),
    Setting(
        "give_or_take",
        "expectation.mean_sd",
        str,
        N_("By how many points that expectation may be off"),
        parse_number,
        lambda _, sd: _("give or take {sd}", sd=sd) if sd else "",
        cleared_by="expectations",
        flag="--prior-sd",
        flag_help="By how much that expectation may be off.",
    ),
    Setting(
        "earlier_sd",
        "expectation.sd",
        str,
        N_("The standard deviation of a similar earlier exam"),
        parse_number,
        lambda _, sd: _("earlier deviation {sd}", sd=sd) if sd else "",
        cleared_by="expectations",
        flag="--known-sd",
        flag_help="The standard deviation of a similar earlier exam.",
    ),
    Setting(
        "fair_sample",
        "fair_sample",
        bool,
        N_("The submitters are a fair and honest sample, so don't correct for volunteers"),
        shown=lambda _, is_fair: _("a fair sample") if is_fair else "",
        flag="--fair-sample",
        flag_help="The scores are a fair and honest sample.",
    ),
    Setting(
        "model",
        "model",
        Literal["default", "textbook"],
        N_("How to estimate"),
        Model,
        lambda _, model: _("textbook model") if model is Model.TEXTBOOK else "",
        flag="--model",
        flag_help="[default: default]",
    ),
    Setting(
        "min",
        "spec.min_score",
        str,
        N_("The lowest possible score with negative marking, such as -25 (0 unless you say)"),
        parse_signed,
        lambda _, lowest: _("down to {lowest}", lowest=lowest) if lowest else "",
        flag="--min",
        flag_help="The lowest possible score with negative marking, such as -25.",
    ),
    Setting(
        "whole",
        "whole_max",
        float,
        N_("If max is only the multiple-choice part's: the whole paper's full marks"),
        checked_maximum,
        lambda _, whole: _("multiple choice only, of {whole} in all", whole=whole) if whole else "",
        cleared_by="whole",
    ),
)
# Where they stand in the summing-up. The others come between, in the order above.
_SHOWN_AT = {"max": -2, "extra_credit": -1, "min": -1, "whole": -1, "role": 1, "channel": 1}


def configured(given: Given, old: Exam | None = None) -> dict[str, Any]:
    """The fields of an exam that has the given settings, and otherwise `old`'s or the defaults."""
    fields: dict[str, dict[str, Any]] = defaultdict(dict)
    for setting in SETTINGS:
        holder, _, name = setting.field.rpartition(".")
        if (typed := given.get(setting.name)) is not None:
            fields[holder][name] = setting.parse(typed)
        elif old:
            is_cleared = setting.cleared_by == given.get("clear")
            fields[holder][name] = None if is_cleared else attrgetter(setting.field)(old)
    if old and given.get("step") is None and old.spec.step == usual_step(old.spec.max_score):
        del fields["spec"]["step"]  # so that it follows a new maximum

    scale = fields[""].get("scale", Exam.scale)
    spec, expectation = make_spec(scale, **fields["spec"]), Expectation(**fields["expectation"])
    if given.get("scale") is not None or (old and old.spec.max_score != spec.max_score):
        check_units(scale, spec.max_score)
    check_expectation(expectation, spec)
    if (fields[""].get("whole_max") or inf) <= spec.max_score:
        raise UserError(
            "The whole paper must be worth more than its multiple-choice part, {maximum}.",
            maximum=spec.max_score,
        )
    if old:
        spec = replace(spec, earlier_maxima=old.spec.earlier_maxima)
    if given.get("scale") is not None:
        fields[""]["scale_assumed"] = False
    return {**fields[""], "spec": spec, "expectation": expectation}


def settings_line(_: Words, exam: Exam) -> str:
    """`Out of 100 · 227 students · 9 grades by school rank`."""
    ordered = sorted(SETTINGS, key=lambda setting: _SHOWN_AT.get(setting.name, 0))
    return dotted(setting.shown(_, attrgetter(setting.field)(exam)) for setting in ordered)
