"""Members' use-case: all my exams on one card."""

from dataclasses import dataclass

from bot.app import snapshots, viewing
from bot.app.estimates import own_outlook
from bot.app.outlook import Outlook
from bot.app.paging import Page, page_of
from bot.app.viewing import Held
from bot.app.visit import Visit


@dataclass(frozen=True)
class Card:
    page: Page[Held]
    outlooks: dict[str, Outlook]  # by exam id, for those on the page that can be estimated


def card(visit: Visit, page_number: int = 1) -> Card:
    page = page_of(viewing.held(visit), page_number)
    outlooks = {
        held.exam.id: own_outlook(visit.server, held.exam, held.row)
        for held in page.items
        if held.row and held.row.entry and snapshots.fits(held.row.entry, held.exam.paper)
    }
    return Card(page, outlooks)
