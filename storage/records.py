"""What is stored. Each record is encrypted JSON, and `KEYS` is its format.

A new field needs a default and a key. A renamed field keeps its key. Anything else needs a migration.
"""

from dataclasses import dataclass, field
from datetime import date, datetime

from engine.evidence import ExamSpec, Expectation, Fact, Model, Observation, PastExam, Poll, Rank, Recall
from engine.results import Cut

NOBODY = "nobody"  # in place of an opener who has had everything of theirs deleted


@dataclass(frozen=True)
class Board:
    """Where a public message is."""

    channel: int
    message: int
    language: str
    shows: str = ""  # a digest of what the message was last drawn from


@dataclass(frozen=True)
class Profile:
    """A server's own particulars."""

    exams_made: int = 0  # numbers are never reused, so an old button can't reach a new exam
    application: int | None = None  # the Discord bot last seen to be a member of the server
    strays: dict[str, date] = field(default_factory=dict)  # unlisted exam files, and when each is deleted
    past_exams: dict[str, PastExam] = field(default_factory=dict)  # what expired exams taught, oldest first
    scale: str | None = None  # the last one chosen here, for an exam out of anything
    members_may_open: bool = True  # exams of their own
    boards: dict[str, Board] = field(default_factory=dict)  # those of a week or a course, by what they show


@dataclass(frozen=True)
class Exam:
    id: str
    number: int
    name: str | None  # None for an exam that a submission opened
    created: datetime
    active: date  # the day of its last activity
    spec: ExamSpec = ExamSpec()
    scale: str = "9-grade"  # as typed, since some scales follow the maximum
    facts: tuple[Fact, ...] = ()
    expectation: Expectation = Expectation()
    fair_sample: bool = False
    model: Model = Model.DEFAULT
    role: int | None = None
    channel: int | None = None
    closed: bool = False
    has_official_list: bool = False
    board: Board | None = None
    # None once an organiser has set it up. Until then, what members have said that scores are out of.
    agreed_maxima: tuple[float, ...] | None = None
    revision: int = 0
    changing: bool = False  # its file may hold a later revision
    scale_assumed: bool = False  # nobody has chosen one for it
    opener: str | None = None  # an HMAC of the exam and the member who runs it, where no organiser does
    other_channels: tuple[int, ...] = ()  # from which a member has said that scores are for it too
    national: tuple[Fact, ...] = ()  # a mock exam's cuts
    whole_max: float | None = None  # the whole paper's, while only the multiple-choice part is marked
    whole_facts: tuple[Fact, ...] = ()  # kept for when the rest is

    @property
    def marking_round(self) -> int:
        return len(self.spec.earlier_maxima) + 1

    @property
    def national_in_force(self) -> tuple[Fact, ...]:
        """National cuts are for the whole paper."""
        return () if self.whole_max else self.national

    @property
    def is_members(self) -> bool:
        """Whether a member opened it, and no organiser has taken it over."""
        return self.opener is not None or self.agreed_maxima is not None

    @property
    def is_unclaimed(self) -> bool:
        """Whether any member may make it their own: nobody runs it, and no organiser has added to it."""
        is_tended = self.facts or self.national or self.board or self.has_official_list or self.closed
        return self.opener == NOBODY or (self.is_members and not (self.opener or is_tended))


@dataclass(frozen=True)
class Submission:
    """A member's exact score, and their rank if they gave it."""

    score: float
    rank: Rank | None = None
    is_share: bool = False  # typed as 41/50 or 82%, so it follows a corrected maximum
    size_assumed: bool = False  # the rank came without a class size, so it follows a corrected one
    rank_withheld: bool = False  # from snapshots, since it once entered one under a wrong class size
    on_hold: bool = False  # the maximum was lowered, or the paper marked again, after it was given

    @property
    def reading(self) -> Observation:
        return Observation(self.score, self.rank.top if self.rank and not self.rank_withheld else None)


@dataclass(frozen=True)
class MemberRow:
    """One member in one exam. A withdrawal leaves only the fields that hold no score or grade."""

    entry: Submission | None = None
    taken: Submission | None = None  # the entry as the snapshot took it
    blurred: Observation | None = None  # and its value there
    snapshots: int = 0  # how many it has counted towards
    lingers: bool = False  # a withdrawn value of this member's is still in the snapshot
    lookups: int = 0  # scores given while there was an official list
    last_grade: str | None = None  # in this subject, last term
    recalled: float | None = None  # what that adds to the total
    has_recalled: bool = False  # a grade of this member's has counted towards a batch, or is waiting to
    slip_max: float | None = None  # the maximum under which a slip of this member's first joined
    carried: float | None = None  # the exact score behind a provisional value, on this round's maximum
    has_opened: bool = False  # the exam, which counts towards their limit also once they are forgotten

    @property
    def is_provisional(self) -> bool:
        """Whether its value in the snapshot is from an earlier round of marking."""
        return self.blurred is not None and self.taken is None

    @property
    def live(self) -> Submission | None:
        """The entry, unless it is on hold."""
        return self.entry if self.entry and not self.entry.on_hold else None


@dataclass(frozen=True)
class Snapshot:
    """The blurred, unnamed scores: all that anyone else's reply may use."""

    number: int  # 0 before the first
    poll: Poll
    with_decimals: int = 0  # roughly how many of its scores aren't whole numbers
    provisional: int = 0  # how many of them are from an earlier round of marking


@dataclass(frozen=True)
class LastGrades:
    """Members' grades last term, as a blurred total that is paired with no score."""

    shown: Recall = field(default_factory=Recall)
    coming: Recall = field(default_factory=Recall)  # as the next batch will show it
    waiting: tuple[str, ...] = ()  # the sorted keys of the rows that count towards that batch


@dataclass(frozen=True)
class ShownCuts:
    """One step of "How the cuts moved"."""

    count: int
    cuts: tuple[Cut, ...]


@dataclass(frozen=True, eq=False)
class OfficialList:
    scores: tuple[float, ...]  # sorted
    blurred: Poll
    mean: float
    sd: float


NO_EXAM = ""  # in place of an exam's id: the organiser says that the part has none


@dataclass(frozen=True)
class CoursePart:
    name: str
    weight: float
    max_score: float | None = None  # as stated; a linked exam's own maximum wins
    exam: str | None = None  # with None, an exam is looked for by name
    number: int = 0  # stays the same through edits, and members' marks hang on it


@dataclass(frozen=True)
class Course:
    id: str
    name: str
    active: date  # the day of its last activity
    parts: tuple[CoursePart, ...]
    credits: float = 1.0
    scale: str | None = None  # with None, the scale and size are those of its exams
    size: int | None = None
    # Its first exam's, when it was last set up. They stand in once its exams are deleted.
    exam_scale: str = "9-grade"
    exam_spec: ExamSpec = ExamSpec()


@dataclass(frozen=True)
class Mark:
    """What a member says of a part with no poll: their score, its mean, or both. It reaches nobody else."""

    points: float | None = None
    out_of: float | None = None  # None for a bare number, which follows a corrected maximum
    mean: float | None = None  # the class's, as a share of full marks


@dataclass(frozen=True)
class ReportCard:
    """A member's line for one course. Only its grade reaches anyone else: blurred, as last term's."""

    score: float
    mean: float | None = None
    grade: str | None = None
    size: int | None = None


# The JSON key of every stored field, the engine's included. A record with any other field can't be stored.
# Named tuples are stored as lists, in the order of their fields, and enums by their values.
KEYS = {"spec": "paper", "exam_spec": "exam_paper"} | {
    key: key
    for keys in (
        "exams_made application strays past_exams habits_fit",  # Profile
        "id number name created active scale facts expectation fair_sample model role channel",  # Exam
        "closed has_official_list board agreed_maxima revision changing message language shows",
        "max_score step size extra_credit rule labels bounds",  # ExamSpec
        "kind value grade people share mean mean_sd sd",  # Fact, Expectation
        "score rank is_share size_assumed rank_withheld on_hold place ties",  # Submission
        "entry taken blurred snapshots lingers lookups",  # MemberRow
        "poll scores slips blur top rank_sd count cuts estimate low high",  # Snapshot, ShownCuts
        "with_decimals last_grade recalled has_recalled shown coming waiting total min_score",
        "members_may_open boards scale_assumed opener other_channels national whole_max whole_facts",
        "earlier_maxima slip_max provisional carried has_opened",
        "parts credits exam_scale weight exam points out_of",  # Course, Mark
    )
    for key in keys.split()
}
