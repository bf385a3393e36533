"""The anonymity rules, under any sequence of what members and organisers can do."""

import shutil
import tempfile
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import numpy as np
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from bot.card import service as card
from bot.card.views import card_report
from bot.core.context import Context
from bot.core.errors import error_report
from bot.core.words import Words
from bot.exams import choosing, snapshots
from bot.exams.board import service as boards
from bot.exams.board.views import board
from bot.exams.cuts import service as cuts
from bot.exams.cuts import views
from bot.exams.facts import service as facts
from bot.exams.facts.commands import _facts_report
from bot.exams.official import service as official
from bot.exams.setup import rounds
from bot.exams.setup import service as setup
from bot.exams.setup.views import overview
from bot.exams.snapshots import own_row
from bot.exams.submit import service as submitting
from bot.exams.submit.views import saved
from bot.privacy import service as privacy
from bot.score_lists.results import Reading
from bot.score_lists.service import read_scores
from engine.errors import UserError
from storage.store import Store
from storage.vault import Vault

NOW, VAULT, ENGLISH = datetime(2027, 4, 26, tzinfo=UTC), Vault("secret"), Words("en")
NAME = "Maths"


class World:
    """One exam in a real store."""

    def __init__(self, folder=None, vault=VAULT):
        self.folder = folder or Path(tempfile.mkdtemp())
        self.store = Store(self.folder, vault).__enter__()
        setup.create(self.context(0), NAME, {"size": 60, "scale": "9-grade"})

    def context(self, member):
        return Context(self.store.server(1), member, NOW)

    @property
    def exam(self):
        return next(iter(self.store.server(1).exams.values()))

    @property
    def file(self):
        return self.store.server(1).file(self.exam)

    @property
    def snapshot(self):
        latest = snapshots.latest(self.file, self.exam.spec)
        return latest.number, latest.poll.scores, latest.poll.slips

    def submit(self, member, score, rank=""):
        return submitting.submit(self.context(member), str(score), NAME, rank, zero=True, correction=True)

    def fill(self, members, score=70):
        for member in members:
            self.submit(member, score)

    def row(self, member):
        return own_row(self.context(member), self.exam)

    def restart(self):
        self.store.__exit__()
        self.store = Store(self.folder, self.store.vault).__enter__()

    def reply(self, act):
        try:
            return act(self)
        except UserError as refusal:
            return error_report(ENGLISH, refusal)

    def discard(self):
        self.store.__exit__()
        shutil.rmtree(self.folder)


scores = st.integers(0, 100)
colluders = st.sampled_from([1, 2, 101])  # two are in the snapshot already, if there is one
VICTIM = 102
changes = st.builds(
    dict,
    max=st.sampled_from([None, None, 50.0, 100.0]),
    size=st.none() | st.integers(1, 300),
    scale=st.sampled_from([None, "5-grade", "csat", "achievement"]),
    extra_credit=st.sampled_from([None, None, "0", "10"]),
    model=st.sampled_from([None, "default", "textbook"]),
    fair_sample=st.none() | st.booleans(),
)


class FewerThanFive(RuleBasedStateMachine):
    """Two worlds differ only in the victim's waiting score. Nobody else can tell them apart."""

    @initialize(earlier=st.sampled_from([0, 5, 10]))
    def start_from_a_fresh_snapshot(self, earlier):
        self.worlds = World(), World()
        for world in self.worlds:
            for member in range(1, earlier + 1):
                world.submit(member, 40 + 5 * member)
        self.fresh = self.worlds[0].snapshot
        assert self.fresh[0] == earlier // 5

    def alike(self, act):
        one, other = (world.reply(act) for world in self.worlds)
        assert one == other

    @rule(one=scores, other=scores, rank=st.sampled_from(["", "7/60"]))
    def the_victim_submits(self, one, other, rank):
        self.worlds[0].reply(lambda world: world.submit(VICTIM, one, rank))
        self.worlds[1].reply(lambda world: world.submit(VICTIM, other))

    @rule(member=colluders, score=scores, rank=st.sampled_from(["", "3/60", "40(2)/60"]))
    def submit(self, member, score, rank):
        def act(world):
            receipt = world.submit(member, score, rank)
            return saved(ENGLISH, receipt, cuts.standing(world.context(member), NAME))

        self.alike(act)

    @rule(member=colluders)
    def withdraw(self, member):
        self.alike(lambda world: privacy.withdraw(world.context(member), NAME))

    @rule(member=colluders, what_if=st.just("") | scores.map(str))
    def ask(self, member, what_if):
        self.alike(lambda world: views.cuts(ENGLISH, cuts.cuts(world.context(member), NAME, what_if)))
        self.alike(lambda world: card_report(ENGLISH, card.card(world.context(member))))

    @rule()
    def look_as_the_organiser(self):
        self.alike(lambda world: overview(ENGLISH, setup.overview(world.context(0))))
        self.alike(lambda world: board(ENGLISH, boards.exam_view(world.store.server(1), world.exam.id)))
        self.alike(lambda world: cuts.trend(world.context(0), NAME))

    @rule(changes=changes)
    def edit(self, changes):
        self.alike(lambda world: setup.edit(world.context(0), NAME, None, changes))

    @rule(max_score=st.sampled_from([None, 100.0, 150.0]))
    def remark(self, max_score):
        before = self.worlds[0].exam.spec.max_score
        self.alike(lambda world: rounds.remark(world.context(0), NAME, max_score, confirmed=True))
        (number, scores, slips), now = self.fresh, self.worlds[0].exam.spec.max_score
        self.fresh = number, tuple(round(score * (now / before), 6) for score in scores), slips

    @rule(closed=st.booleans())
    def close_or_reopen(self, closed):
        self.alike(lambda world: setup.set_closed(world.context(0), NAME, closed=closed))

    @rule(text=st.sampled_from(["mean 45", "highest 30", "1컷 48", "2 got 49 or more"]))
    def announce(self, text):
        self.alike(lambda world: _facts_report(ENGLISH, facts.change_facts(world.context(0), NAME, text)))

    @rule(remove=st.booleans())
    def import_or_remove_a_list(self, remove):
        def imported(world):
            context, scores = world.context(0), "\n".join(map(str, ["score", *range(10, 50)])).encode()
            listed = read_scores(scores, Reading(choosing.named(context, NAME).spec.max_score))
            return official.import_list(context, NAME, listed).exam

        self.alike(imported)
        if remove:
            self.alike(lambda world: official.remove_list(world.context(0), NAME))

    @rule()
    def restart(self):
        for world in self.worlds:
            world.restart()

    @invariant()
    def the_snapshot_stands(self):
        assert [world.snapshot for world in self.worlds] == [self.fresh] * 2

    def teardown(self):
        for world in getattr(self, "worlds", ()):
            world.discard()


class AWholeClass(RuleBasedStateMachine):
    """Snapshots, kept up step by step, against rule 2 followed slowly."""

    members = st.integers(1, 8)

    def __init__(self):
        super().__init__()
        self.world = World()
        self.current, self.taken, self.left = {}, {}, set()
        self.counted, self.number = dict.fromkeys(range(9), 0), 0

    def is_news(self, member):
        (score, rank), before = self.current[member], self.taken.get(member)
        changed = before is None or abs(score - before[0]) > 4 or bool(rank and not before[1])
        return changed and self.counted[member] < 2 and member not in self.left

    @rule(member=members, score=scores, rank=st.sampled_from(["", "", "9"]))
    def submit(self, member, score, rank):
        self.world.submit(member, score, rank)
        old_score, old_rank = self.current.get(member, (None, ""))
        self.current[member] = score, rank or (old_rank if score == old_score else "")
        if len(news := list(filter(self.is_news, self.current))) >= 5:
            self.taken, self.left, self.number = dict(self.current), set(), self.number + 1
            for one in news:
                self.counted[one] += 1

    @rule(member=members)
    def withdraw(self, member):
        if self.current.pop(member, None):
            privacy.withdraw(self.world.context(member), NAME)
            self.left |= {member} & self.taken.keys()

    @invariant()
    def the_snapshot_holds_every_score_as_it_was_then(self):
        number, blurred, slips = self.world.snapshot
        moved = []
        for member, (score, rank) in self.taken.items():
            key = self.world.file.key(member)
            moved.append(score + 4 * VAULT.noise(key) + bool(rank) * 48**0.5 * VAULT.noise(key, "slip"))
        assert number == self.number
        assert blurred == pytest.approx(sorted(moved), abs=0.5)
        assert len(slips) == sum(bool(rank) for _, rank in self.taken.values())

    def teardown(self):
        self.world.discard()


TestFewerThanFive = FewerThanFive.TestCase
TestFewerThanFive.settings = settings(max_examples=25, stateful_step_count=25)
TestAWholeClass = AWholeClass.TestCase
TestAWholeClass.settings = settings(max_examples=30, stateful_step_count=80)


@pytest.fixture
def world(tmp_path):
    made = World(tmp_path / "data")
    yield made
    made.discard()


def test_a_member_counts_towards_two_snapshots_even_after_withdrawing(world):
    world.fill(range(1, 6), 10)
    world.fill(range(1, 6), 30)
    privacy.withdraw(world.context(1), NAME)
    world.fill(range(6, 11))
    assert world.snapshot[0] == 3
    world.fill(range(1, 6), 90)
    world.fill(range(11, 15))
    assert world.snapshot[0] == 3
    world.submit(15, 70)
    assert sum(score > 78 for score in world.snapshot[1]) >= 5  # their changes rode along


def test_after_a_withdrawal_my_score_is_not_added_until_the_next_snapshot(world):
    world.fill(range(1, 6))
    privacy.withdraw(world.context(1), NAME)
    assert world.row(1) == replace(world.row(99), snapshots=1, lingers=True)
    world.submit(1, 20)
    own, shared = cuts.standing(world.context(1), NAME), cuts.cuts(world.context(1))
    assert own.summary.estimate is shared.summary.estimate


@pytest.mark.parametrize("waiting", [18, 87])
def test_lowering_the_maximum_neither_reveals_a_score_nor_thins_its_blur(world, waiting):
    world.submit(1, waiting)
    for maximum in (20, 100):
        setup.edit(world.context(0), NAME, None, {"max": maximum})
        world.fill(range(2, 6), 1)
        assert world.snapshot[0] == 0
    world.submit(6, 1)
    assert len(world.snapshot[1]) == 5


def test_the_blur_is_four_percent_and_depends_on_the_secret(world, tmp_path):
    other = World(tmp_path / "other", Vault("another secret"))
    for each in (world, other):
        each.fill(range(1, 301), 50)
    noise, other_noise = (
        [each.row(member).blurred.score - 50 for member in range(1, 301)] for each in (world, other)
    )
    other.discard()
    assert np.std(noise) == pytest.approx(4, rel=0.12)
    assert abs(np.mean(noise)) < 0.7
    assert abs(np.corrcoef(noise, other_noise)[0, 1]) < 0.17


def test_a_what_if_has_no_step_at_anybodys_score(world):
    setup.edit(world.context(0), NAME, None, {"size": 10})
    for member in range(10):
        world.submit(member, 30 if member < 5 else 80)
    what_ifs = (cuts.cuts(world.context(0), NAME, str(score / 2)) for score in range(201))
    steps = np.diff([answer.summary.standing.top_percent.estimate for answer in what_ifs])
    assert steps.max() <= 1e-6
    assert steps.min() > -4  # one classmate is worth 10, and five share each score
