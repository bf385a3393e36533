"""Reading a file in a process of its own, which is bounded in time and, on Linux, in memory.

A workbook's parser can't be interrupted, and ends its whole process when it runs out of memory.
"""

import gc
import os
import pickle
import subprocess
import sys
from contextlib import suppress

from bot.score_lists.results import Reading, ScoreList
from bot.score_lists.service import read_scores
from engine.errors import UserError

MOST_SECONDS = 20  # less than a stopping bot waits for accepted work
MOST_MEGABYTES = 512


def read_in_a_process(data: bytes, reading: Reading) -> ScoreList:
    try:
        finished = subprocess.run(
            [sys.executable, "-P", "-m", __name__],
            input=pickle.dumps((data, reading)),
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # It may quote a cell.
            env=os.environ
            | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)), "OPENBLAS_NUM_THREADS": "1"},
            timeout=MOST_SECONDS,
            check=True,
            # Ctrl+C goes to a whole group of processes, and is the parent's to act on.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
    except subprocess.SubprocessError:
        raise UserError(
            "The file is damaged, or needs over {seconds} seconds or {megabytes} MB to read. "
            "Save just the scores as CSV.",
            seconds=MOST_SECONDS,
            megabytes=MOST_MEGABYTES,
        ) from None
    result: ScoreList | Exception = pickle.loads(finished.stdout)
    if isinstance(result, Exception):
        raise result
    return result


def _answer() -> None:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # The host's own limit may be lower, and macOS may refuse.
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEGABYTES * 2**20,) * 2)
    gc.disable()  # The rows live until the process ends, so walking them is wasted.
    result: ScoreList | Exception
    try:
        result = read_scores(*pickle.load(sys.stdin.buffer))
    except MemoryError:
        raise
    except Exception as error:
        result = error
    pickle.dump(result, sys.stdout.buffer)


if __name__ == "__main__":
    _answer()
