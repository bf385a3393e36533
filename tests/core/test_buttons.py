"""Buttons outlive releases. These custom ids, keys and orders of arguments are those of 0.1.0."""

import shutil
from pathlib import Path

from bot.core.chat.buttons import HANDLERS
from tests.classroom import Classroom

STORED = Path(__file__).parents[1] / "storage" / "formats" / "0.1.0-every-field"
# On a board for its exam "Quiz".
ENTER_MY_SCORE = 'Vp73mw2zbk3I["submit",0,null,"373d4c56b2"]'
WHERE_DO_I_STAND = '_PM-fD4i3q5k["standing",0,"373d4c56b2"]'
ARGUMENTS = {
    "create": "name max size scale role channel extra_credit"
    " step expected_mean give_or_take earlier_sd fair_sample model",
    "edit": "exam name max size scale role channel extra_credit"
    " step expected_mean give_or_take earlier_sd fair_sample model clear",
    "list_exams": "page",
    "fact": "fact exam remove",
    "board": "exam language",
    "close": "exam",
    "reopen": "exam",
    "delete": "exam confirmed",
    "import_list": "file exam column confirmed",
    "bayes_test": "prevalence sensitivity false_positive specificity results preset",
    "retest": "packed post",
    "bayes_update": "scores score expected_mean give_or_take earlier_sd max scale post",
    "bayes_dice": "ones rolls belief worth post",
    "bayes_simpson": "table treatments mix preset post",
    "submit": "score exam rank zero correction",
    "gradecut": "exam score",
    "me": "page",
    "withdraw": "exam",
    "show_privacy": "",
    "show_help": "",
    "standing": "exam",
    "maths": "exam own",
    "seats": "exam",
    "trend": "exam",
    "forget": "",
    "cancel": "",
    "need": "course grade marks score difficulty means",
    "unmark": "course",
    "create_course": "name parts credits scale size",
    "edit_course": "course name parts credits scale size confirmed",
    "link_part": "part exam course",
    "list_courses": "page",
    "delete_course": "course confirmed",
}


async def test_the_buttons_on_a_board_of_the_first_release_still_work(room, tmp_path):
    (server_id,) = (int(folder.name) for folder in (STORED / "servers").iterdir())
    room.env.backend._reserved_ids.discard(server_id)  # simcord may have numbered a command so
    room = Classroom(room.env, server_id=server_id)
    await room.restart(shutil.copytree(STORED, tmp_path / "stored"))
    await room.rep.run("exam board", exam="Scale csat")
    (board,), student = room.public(), room.join()
    with student.forging(ENTER_MY_SCORE):
        assert (await student.fill_in(board, "Enter my score", score="17")).title == "Quiz · 17 saved"
    assert (await student.press_made_up(WHERE_DO_I_STAND)).title == "Quiz · your 17"


def test_every_released_key_takes_its_arguments_in_the_same_order():
    for key, arguments in ARGUMENTS.items():
        assert list(HANDLERS[key].arguments)[: len(arguments.split())] == arguments.split()
