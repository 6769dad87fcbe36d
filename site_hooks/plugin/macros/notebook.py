"""The progress page's table."""

import fnmatch

from site_hooks.plugin import current_page
from site_hooks.plugin.elements import element
from site_hooks.plugin.syllabus import ACTIVITIES, in_language, records, title_of

__all__ = ["progress_table"]

# These have an exercise, and are no activity of the syllabus.
OTHER_PAGES = {"practice": "practice.md", "workshop-study": "workshop/does-the-loop-help.md"}


def progress_table() -> str:
    pages = {activity.id: activity.page for activity in ACTIVITIES.values()}
    links = {
        id: {"title": title_of(page), "url": current_page.url_of(page)}
        for id, page in (pages | OTHER_PAGES).items()
    }
    routes = [
        {
            "title": in_language(route["title"]),
            "url": f"{current_page.url_of('index.md')}#{name}",
            "activities": [
                id for each in route["activities"] for id in fnmatch.filter(pages, each)
            ],
        }
        for name, route in records("routes.yml").items()
    ]
    return element("al-progress", pages=links, routes=routes)
