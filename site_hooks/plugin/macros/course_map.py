"""The home page's map of the course."""

from site_hooks.plugin import current_page, syllabus

__all__ = ["activity_links"]


def activity_links(prefix: str, start: int = 0, stop: int | None = None) -> str:
    """A list of the activities whose id starts with `prefix`, under their pages' own titles."""
    pages = [each.page for each in syllabus.ACTIVITIES.values() if each.id.startswith(prefix)]
    return "\n".join(
        f"- [{syllabus.title_of(page)}]({current_page.link_to(page)})" for page in pages[start:stop]
    )
