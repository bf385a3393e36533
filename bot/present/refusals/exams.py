"""Refusals that depend on the state of a server's exams."""

from bot.app.admission import Busy
from bot.app.boards import BadBoard
from bot.app.choosing import NoChoice
from bot.app.exams import BadExam
from bot.app.facts import FactLimit
from bot.app.importing import BadImport
from bot.app.maximum import Unsettled
from bot.app.submitting import NotTaken
from bot.app.viewing import NoScore
from bot.present.words import N_
from engine.refusal import Cause

WORDING: dict[Cause, str] = {
    NoChoice.NO_EXAMS: N_("There are no exams here yet. `/submit 82` opens one, and so does `/exam create`."),
    NoChoice.NO_SUCH_EXAM: N_("This server has no exam like {text}."),
    NoChoice.GONE: N_("That exam has been deleted, or has expired."),
    NoChoice.WHICH_EXAM: N_("Which exam?"),
    BadExam.NAME: N_("A name needs between 1 and {longest} characters."),
    BadExam.NAME_TAKEN: N_("The name {name} is already in use. Choose another, or delete the old one."),
    BadExam.TOO_MANY: N_(
        "A server holds at most {most} exams. An organiser can make room with `/exam delete`."
    ),
    BadExam.TOO_MANY_AT_ONCE: N_("At most {most} exams can be made at once."),
    BadExam.MAX_FROZEN: N_(
        "The maximum stays at {maximum}: scores have been taken in and blurred on that scale. "
        "For another maximum, create a new exam."
    ),
    BadExam.EXTRA_CREDIT_FROZEN: N_(
        "Extra credit can't go below {extra} now, since stored scores may be using it."
    ),
    BadExam.SCALE_FROZEN: N_(
        "The scale can't change while an official list is imported. Remove the list first."
    ),
    BadExam.FACT_IN_THE_WAY: N_(
        "Nothing was changed: the fact {fact} wouldn't fit the new settings. Remove it with `/exam fact`."
    ),
    FactLimit.HAS_OFFICIAL_LIST: N_("{exam} has an official list, which says all that a fact could."),
    FactLimit.TOO_MANY: N_("An exam holds at most {most} facts. Remove one first."),
    NotTaken.CLOSED: N_(
        "{exam} is closed, so your score wasn't saved. `/gradecut` with a score still shows a what-if."
    ),
    NotTaken.NEEDS_ROLE: N_(
        "{exam} is for members with a certain role, so your score wasn't saved. Ask an organiser."
    ),
    NotTaken.NO_OTHER_EXAM: N_(
        "No other exam is open, so nothing was saved. Ask an organiser to `/exam create` it."
    ),
    NotTaken.TIED_ELSEWHERE: N_("Which exam?"),
    Unsettled.OUT_OF_WHAT: N_("What is the exam out of?"),
    Unsettled.TWO_MAXIMA: N_("What is the exam out of?"),
    Unsettled.NOT_SET_UP: N_(
        "{exam} is taken to be out of {maximum}, and this is out of {other}. Give it in points, "
        "or settle the maximum first with `/submit` or `/exam edit`."
    ),
    NoScore.NONE_HERE: N_("You have no score in {exam}."),
    NoScore.NONE_AT_ALL: N_("You have no scores in this server."),
    NoScore.ON_HOLD: N_("The maximum of {exam} was lowered after your {score}. Please `/submit` again."),
    BadImport.TOO_FEW: N_(
        "A list needs at least {least} scores. With fewer, the cuts would give them all away."
    ),
    BadImport.OTHER_MAXIMUM: N_("The file's scores are out of {stated}, but the exam is out of {maximum}."),
    BadImport.NO_LIST: N_("{exam} has no official list."),
    BadImport.NOT_FETCHED: N_("I couldn't fetch the file from Discord. Please attach it again."),
    BadBoard.CANNOT_POST: N_(
        "I can't post here. I need View Channel, Send Messages, Embed Links and Attach Files."
    ),
    BadBoard.MAY_NOT_POST: N_("You can't send messages here, so I can't post for you either."),
    Busy.FLOODING: N_("That's a lot at once, so this one was left out. Try again in {seconds} seconds."),
    Busy.STOPPING: N_("The bot is restarting, so nothing was saved. Try again in a minute."),
    Busy.EXPIRED: N_("That button has expired. Please run the command again."),
}
