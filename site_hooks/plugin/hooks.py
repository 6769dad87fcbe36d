"""The MkDocs events that turn docs/ into the course. Each hands over to one module."""

import atexit
import logging
import os
import sys
from pathlib import Path

from jinja2 import Environment, FileSystemBytecodeCache
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import CombinedEvent, event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils.templates import TemplateContext

# MkDocs loads this file by its path, so the project is not importable yet.
ROOT = str(Path(__file__).resolve().parents[2])
sys.path.insert(0, ROOT)

from site_hooks.plugin import current_page, drafts, markup, menu, navigation, preview, search  # noqa: E402
from site_hooks.plugin.macros.exercises import lesson_titles  # noqa: E402

# These two list every macro and setting at each build, which buries the warnings.
for plugin in ("mkdocs_macros", "mkdocs_static_i18n"):
    logging.getLogger(f"mkdocs.plugins.{plugin}").setLevel(logging.WARNING)

# The i18n plugin builds one language at a time. These are the present one's.
_searchable: list[search.Section] = []

_serving = False
_rebuilder: preview.Rebuilder | None = None


@event_priority(100)
def on_config(config: MkDocsConfig) -> None:
    # MkDocs puts sys.path back once it has loaded the hooks.
    if ROOT not in sys.path:
        sys.path.insert(0, ROOT)
    if markup.EXTENSION not in config.markdown_extensions:
        config.markdown_extensions.append(markup.EXTENSION)


def on_startup(command: str, dirty: bool) -> None:
    global _serving
    _serving = command == "serve"


def on_pre_build(config: MkDocsConfig) -> None:
    global _rebuilder
    is_a_rebuild = "saved_pages" in config.extra
    if _serving and not (_rebuilder or is_a_rebuild):
        _rebuilder = preview.Rebuilder(Path(config.site_dir), str(config.site_url))
        atexit.register(_rebuilder.close)


def on_serve(server: LiveReloadServer, /, **_: object) -> None:
    server.builder = _rebuilder or server.builder
    for folder in preview.WATCHED:
        server.watch(str(folder))


def _choose_pages(files: Files, config: MkDocsConfig) -> None:
    _searchable.clear()
    drafts.add_stand_ins(files, config, allowed=bool(os.environ.get("COURSE_DRAFTS")))
    if wanted := os.environ.get("COURSE_PAGES"):
        navigation.keep_only(wanted.split(","), files, config)


@event_priority(-200)  # After the i18n plugin has chosen this language's files.
def _place_pages(files: Files, config: MkDocsConfig) -> None:
    language = config.theme["language"]
    current_page.enter(language, "index.md")
    config.nav = menu.whole()
    for file in files.documentation_pages():
        file.abs_src_path = str(drafts.file_of(language, file.src_uri.partition("/")[2]))
    if (saved := config.extra.get("saved_pages")) is not None:
        navigation.build_only(saved, files)


on_files = CombinedEvent(_choose_pages, _place_pages)


@event_priority(100)
def on_nav(nav: Navigation, config: MkDocsConfig, files: Files) -> None:
    navigation.drop_missing(nav.items)
    if config.extra.get("saved_pages") is not None:
        navigation.name_unread(nav)


def on_env(env: Environment, config: MkDocsConfig, files: Files) -> None:
    """Compiling the theme's templates would be most of the time that one page takes."""
    folder = Path(ROOT, ".cache", "templates")
    folder.mkdir(parents=True, exist_ok=True)
    env.bytecode_cache = FileSystemBytecodeCache(str(folder))


@event_priority(100)
def on_page_markdown(markdown: str, page: Page, config: MkDocsConfig, files: Files) -> str:
    language, _, path = page.file.src_uri.partition("/")
    current_page.enter(language, path, directory_urls=config.use_directory_urls)
    return drafts.marked(markdown, path)


def on_page_content(html: str, page: Page, config: MkDocsConfig, files: Files) -> str:
    if not search.is_left_out(page.meta):
        _searchable.extend(search.sections(html, page.url))
    # After the title, since the styles look for the page's first and last elements.
    return html.replace("</h1>", "</h1>" + lesson_titles(), 1) if "<al-" in html else html


def on_page_context(
    context: TemplateContext, page: Page, config: MkDocsConfig, nav: Navigation
) -> None:
    page.meta["translations"] = navigation.translations(page, config)
    # Given these, Material asks for a sitemap beside each page, which is not there.
    config.extra.alternate = []  # type: ignore[attr-defined]


def on_post_build(config: MkDocsConfig) -> None:
    search.write_index(_searchable, Path(config.site_dir), config.theme["language"])
