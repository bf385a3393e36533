"""What is stored. Each record is kept as encrypted JSON, so these field names are the file format.

A new field needs a default; any other change needs a migration.
"""

from dataclasses import dataclass, field
from datetime import date, datetime

from engine.evidence import Expectation, Fact, Model, Paper, PastExam, Poll, Rank, Reading
from engine.results import Cut


@dataclass(frozen=True)
class Profile:
    """A server's own particulars."""

    exams_made: int = 0  # numbers are never reused, so an old button can't reach a new exam
    application: int | None = None  # the Discord bot last seen to be a member of the server
    strays: dict[str, date] = field(default_factory=dict)  # unlisted exam files, and when each is deleted
    past_exams: dict[str, PastExam] = field(default_factory=dict)  # what expired exams taught, oldest first


@dataclass(frozen=True)
class Board:
    channel: int
    message: int
    language: str
    shows: str = ""  # a digest of what the message was last drawn from


@dataclass(frozen=True)
class Exam:
    id: str
    number: int
    name: str | None  # None for an exam that a submission opened
    created: datetime
    active: date  # the day of its last activity
    paper: Paper = Paper()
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


@dataclass(frozen=True)
class Entry:
    score: float
    rank: Rank | None = None
    is_share: bool = False  # typed as 41/50 or 82%, so it follows a corrected maximum
    size_assumed: bool = False  # the rank came without a class size, so it follows a corrected one
    rank_withheld: bool = False  # from snapshots, since it once entered one under a wrong class size
    on_hold: bool = False  # the maximum was lowered after it was given

    @property
    def reading(self) -> Reading:
        return Reading(self.score, self.rank.top if self.rank and not self.rank_withheld else None)


@dataclass(frozen=True)
class Row:
    """One member in one exam. After a withdrawal only the last three fields remain."""

    entry: Entry | None = None
    taken: Entry | None = None  # the entry as the snapshot took it
    blurred: Reading | None = None  # and its value there
    snapshots: int = 0  # how many it has counted towards
    lingers: bool = False  # a withdrawn value of this member's is still in the snapshot
    lookups: int = 0  # scores given while there was an official list

    @property
    def live(self) -> Entry | None:
        """The entry, unless it is on hold."""
        return self.entry if self.entry and not self.entry.on_hold else None


@dataclass(frozen=True)
class Snapshot:
    number: int  # 0 before the first
    poll: Poll


@dataclass(frozen=True)
class ShownCuts:
    count: int
    cuts: tuple[Cut, ...]


@dataclass(frozen=True, eq=False)
class OfficialList:
    scores: tuple[float, ...]  # sorted
    blurred: Poll
    mean: float
    sd: float
