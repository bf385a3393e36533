"""Refusals for whoever hosts the bot."""

from bot.app.hosting import BadBackup
from bot.app.settings import BadSetup
from bot.present.words import N_
from engine.refusal import Cause
from storage.database import StoreFault

WORDING: dict[Cause, str] = {
    BadSetup.NO_TOKEN: N_(
        "DISCORD_TOKEN isn't set. Get one at https://discord.com/developers/applications (Bot, Reset Token) "
        "and put DISCORD_TOKEN=… in a file named .env in this folder."
    ),
    BadSetup.TOKEN_REJECTED: N_(
        "Discord rejected DISCORD_TOKEN. Get a new one at https://discord.com/developers/applications "
        "(Bot, Reset Token)."
    ),
    BadSetup.UNREACHABLE: N_("Discord can't be reached. Check the network connection and try again."),
    BadSetup.SETTING: N_(
        "The setting {setting} is invalid. A shard's id runs from 0 to one less than the count."
    ),
    BadSetup.ENV_FILE: N_("The .env file can't be read. Save it as UTF-8, readable by you."),
    BadSetup.ENV_LINE: N_(
        "Line {line} of .env can't be read. Write it like NAME=value, and close any quotation marks."
    ),
    BadSetup.UNKNOWN_SETTING: N_("There is no setting {setting}. The settings are {known}."),
    BadSetup.CONTROL_CHARACTER: N_(
        "{setting} holds a control character, which a backslash inside double quotes can make. "
        "Use single quotes, or none."
    ),
    BadSetup.QUOTES: N_("{setting} has quotation marks as part of its value. Remove them."),
    BadSetup.CUT_SHORT: N_(
        "In .env, a # ends {setting} early. Put the value in single quotes, or the comment on its own line."
    ),
    BadSetup.TOKEN_PREFIX: N_(
        "DISCORD_TOKEN must be the token alone, with no “Bot ” before it and no spaces."
    ),
    BadSetup.SHORT_SECRET: N_(
        "GRADECUT_SECRET needs at least {least} characters. Leave it empty to have one generated."
    ),
    BadBackup.NOT_A_BACKUP: N_("{path} holds no backup. Give the folder that `gradecut backup` made."),
    BadBackup.NO_SUCH_SERVER: N_("The backup has no server {server}. It has: {servers}"),
    BadBackup.WHICH_EXAM: N_("{text} must name one exam of the backup, by name or id. It has: {exams}"),
    BadBackup.SERVER_FIRST: N_(
        "The catalogue of server {server} is damaged. Restore it first, without --exam."
    ),
    BadSetup.SECRET_MISSING: N_(
        "There is data in {data} but no secret. Restore {path}, or set GRADECUT_SECRET to what it held."
    ),
    BadSetup.SECRET_IN_DATA: N_(
        "The secret {path} would be inside the data folder. Set GRADECUT_DATA_DIR elsewhere."
    ),
    BadSetup.OPEN_TO_OTHERS: N_("Other users can read {path}. Run: chmod -R go-rwx {path}"),
    BadSetup.NO_FONT: N_("The Hangul font can't be loaded. Install gradecut again."),
    BadBackup.NOT_EMPTY: N_("{path} isn't empty. Back up into a new folder."),
    BadBackup.INSIDE_DATA: N_("{path} is inside the data folder. Back up somewhere else."),
    BadBackup.NO_DATA: N_("There is no data in {path} to back up. Check GRADECUT_DATA_DIR."),
    StoreFault.DISK: N_(
        "{path} can't be read or written. Check its permissions, and that the disk has room."
    ),
    StoreFault.DAMAGED: N_("{path} is damaged or missing. Bring it back with `gradecut restore`."),
    StoreFault.DAMAGED_ROWS: N_(
        "{path} has damaged rows ({rows}), and the rest of it still works. "
        "Enter them again, or bring them back with `gradecut restore`."
    ),
    StoreFault.STRAY: N_(
        "{path} belongs to no listed exam, so nobody can use it, and it expires like any other. "
        "Bring its exam back with `gradecut restore`, or delete the file."
    ),
    StoreFault.REMOVED: N_("The bot has been removed from this server. Invite it again to carry on."),
    StoreFault.NEWER_VERSION: N_("{path} was written by a newer gradecut. Upgrade to open it."),
    StoreFault.WRONG_SECRET: N_(
        "The secret doesn't match the data in {path}. Restore the secret that it was written with, "
        "or set GRADECUT_DATA_DIR to a new folder to start afresh."
    ),
    StoreFault.IN_USE: N_("Another gradecut is using {path}. Stop it first."),
}

# By whether the disk is at fault.
FOR_MEMBERS = {
    True: N_(
        "The bot can't write to its disk, so this was not saved. Tell whoever hosts it, and try again later."
    ),
    False: N_("The bot can't read the stored data for this, so nothing was saved. Tell whoever hosts it."),
}
