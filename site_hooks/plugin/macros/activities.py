"""The frame of a lesson: its facts, its "mark complete" and its sources."""

from site_hooks.plugin import current_page, drafts, syllabus
from site_hooks.plugin.elements import element
from site_hooks.plugin.lesson_records import Activity, Source
from site_hooks.plugin.syllabus import ACTIVITIES, SOURCES, in_language
from site_hooks.plugin.tables import table
from site_hooks.plugin.words import t

__all__ = ["activities_table", "activity", "all_sources", "mark_complete", "sources"]


def activity(id: str) -> str:
    """The number, time, kind and prerequisites of the activity on this page."""
    this = _this_activity()
    if id != this.id:
        raise ValueError(f"This page holds activity {this.id}, not {id}.")
    facts = {
        t("activity.number"): this.id,
        t("activity.time"): _time(this),
        t("activity.kind"): t(f"activity.{this.kind}"),
        t("activity.needs"): t("comma").join(map(_link, this.needs)),
    }
    items = [f'<div markdown="1">\n{_term(*fact)}\n</div>' for fact in facts.items()]
    return "\n".join(
        ['\n<dl class="course-facts" markdown="1" data-search-exclude>', *items, "</dl>\n"]
    )


def activities_table(prefix: str = "", start: int = 0, stop: int | None = None) -> str:
    """The activities whose id starts with `prefix`, such as "73" or "lab", or a slice of them."""
    header = [t("activity.number"), t("activity.time"), t("activity.kind")]
    rows = [
        [_link(each.id), _time(each), t(f"activity.{each.kind}")]
        for each in ACTIVITIES.values()
        if each.id.startswith(prefix)
    ]
    return table(header, rows[start:stop])


def mark_complete() -> str:
    return element("al-complete", activity=_this_activity().id)


def sources() -> str:
    """The closing section of a lesson, heading included."""
    records = [
        f'<details class="course-source" markdown="1" data-search-exclude>\n'
        f"<summary>{in_language(source.title)}</summary>\n{_record(source)}\n</details>"
        for source in (SOURCES[id] for id in _this_activity().sources)
    ]
    return "\n\n".join([f"\n## {t('sources.heading')} {{#sources}}", t("sources.note"), *records])


def all_sources() -> str:
    """Every source's record, each under its own heading."""
    return "\n".join(
        f"\n## {in_language(source.title)} {{#{source.id}}}\n\n"
        f'<div class="course-source" markdown="1">\n{_record(source, with_users=True)}\n</div>\n'
        for source in SOURCES.values()
    )


def _this_activity() -> Activity:
    if found := syllabus.activity_on(current_page.path()):
        pages = [need for need in found.needs if need not in ACTIVITIES]
        if unknown := [page for page in pages if page not in drafts.written_pages()]:
            raise ValueError(f"{found.id} needs {unknown[0]}, which is no activity and no page.")
        if unknown := [id for id in found.sources if id not in SOURCES]:
            raise ValueError(f"{found.id} lists {unknown[0]}, which is no source's id.")
        return found
    raise ValueError(f'No lesson.toml has an [[activity]] with page = "{current_page.path()}".')


def _time(of: Activity) -> str:
    return t("activity.estimate", working=of.working_minutes, slot=of.minutes)


def _link(target: str) -> str:
    """A link to an activity, by its id, or to a page, by its path."""
    page = ACTIVITIES[target].page if target in ACTIVITIES else target
    return f"[{syllabus.title_of(page)}]({current_page.link_to(page)})"


def _record(source: Source, *, with_users: bool = False) -> str:
    fields = {
        "authors": in_language(source.authors),
        "link": f"<{source.link}>",
        "licence": in_language(source.licence),
        "section": in_language(source.section),
        "version": in_language(source.version),
        "checked": source.checked.isoformat(),
        "why": in_language(source.why),
        "assumes": in_language(source.assumes),
        "offline": _link(source.offline),
        "alternatives": "<br>".join(map(in_language, source.alternatives)),
    }
    if with_users:  # On a lesson's page, this would change whenever another lesson was added.
        users = [each.id for each in ACTIVITIES.values() if source.id in each.sources]
        fields["used_by"] = t("comma").join(map(_link, users))
    terms = [_term(t(f"source.{name}"), value) for name, value in fields.items()]
    return "\n".join(['<dl markdown="1">', *terms, "</dl>"])


def _term(name: str, markdown: str) -> str:
    return f'<dt>{name}</dt>\n<dd markdown="span">{markdown}</dd>'
