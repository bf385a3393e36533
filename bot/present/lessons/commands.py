"""What Discord's command picker says about the lessons."""

from bot.present.commands import CommandText
from bot.present.words import N_

BAYES = CommandText("bayes", N_("Four short lessons on Bayes' rule"))
TEST = CommandText(
    "test",
    N_("Does a positive test mean you're ill? Bayes' rule in whole people"),
    {
        "prevalence": N_("The share of people who are ill: 0.1, 10% or 1/10"),
        "sensitivity": N_("The share of the ill who test positive, such as 99%"),
        "false_positive": N_("The share of the healthy who test positive, such as 1%"),
        "specificity": N_("Instead of false positives: the share of the healthy who test negative"),
        "results": N_("The results in order, such as ++- (one positive unless you say)"),
        "preset": N_("A made-up example, which fills in the rates that you leave out"),
    },
)
UPDATE = CommandText(
    "update",
    N_("Watch a guess at the class mean learn from each score"),
    {
        "scores": N_("Scores with spaces between, such as 82 64 91"),
        "score": N_("The score whose percentile to follow (the first unless you say)"),
        "expected_mean": N_("The class mean that you expect"),
        "give_or_take": N_("By how many points that expectation may be off"),
        "earlier_sd": N_("The standard deviation of a similar earlier exam"),
        "max": N_("Full marks (100 unless you say)"),
        "scale": N_("The grading scale (9 grades unless you say)"),
    },
)
DICE = CommandText(
    "dice",
    N_("Is this die fair? The same rolls, read by a frequentist and a Bayesian"),
    {
        "ones": N_("How many of the rolls came up one"),
        "rolls": N_("How many rolls there were"),
        "belief": N_("The chance of a one that you believed beforehand (1/5 unless you say)"),
        "worth": N_("How many rolls that belief is worth (10 unless you say)"),
    },
)
SIMPSON = CommandText(
    "simpson",
    N_("Better in every group, yet worse overall? Why a rate is not a cause"),
    {
        "table": N_("Successes/people under two treatments: small 81/87 234/270; large 192/263 55/80"),
        "treatments": N_("Names for your table's two treatments, with a comma between"),
        "mix": N_("A new mix of people, one number a group, such as 10 90"),
        "preset": N_("Kidney stones (real data), or height and test scores (simulated)"),
    },
)
