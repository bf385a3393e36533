"""Screenshots of simcord's rendering of Discord, at a phone's width. Needs `.[screenshots]` and Chromium."""

import shutil
from functools import partialmethod
from unittest.mock import patch

from playwright.async_api import BrowserType

PHONE = (420, 1500)


async def photograph(room, reply, path, *, as_bystander=False):
    """The reply as its reader sees it, or the channel as everyone else does."""
    viewer = (room.bystander if as_bystander else reply.person).actor
    launch = partialmethod(BrowserType.launch, executable_path=shutil.which("chromium"))
    with patch.object(BrowserType, "launch", launch):
        async with room.env.preview(room.channel, viewers=[viewer]) as preview:
            what = {"layout": "channel", "mode": "viewport"} if as_bystander else {"target": reply.message}
            await preview.screenshot(path, viewport=PHONE, allow_incomplete=True, **what)
