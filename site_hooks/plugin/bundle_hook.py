"""The MkDocs hook that adds the script, the styles and the Python runtime to the site."""

import os
import sys
from functools import cache
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url

# MkDocs loads a hook by its path, without making the project importable.
sys.path.insert(0, str(Path(__file__).parents[2]))

from site_hooks.bundles import offline, policy, scripts, toolchain
from site_hooks.bundles.licences import licences

FOR_ZIP = bool(os.environ.get("COURSE_ZIP"))

live_reload = False


@cache
def bundle() -> scripts.Bundle:
    try:
        return scripts.Bundle()
    except toolchain.BundleError as error:
        raise PluginError(str(error)) from error


def on_startup(command: str, dirty: bool) -> None:
    global live_reload
    live_reload = command == "serve"


@event_priority(100)
def on_config(config: MkDocsConfig) -> None:
    if FOR_ZIP:
        config.use_directory_urls = False  # On file://, a folder's address shows a file listing.


def on_files(files: Files, config: MkDocsConfig) -> None:
    for file in list(files):
        if offline.is_unused(file.src_uri):
            files.remove(file)


@event_priority(-100)
def on_post_page(output: str, page: Page, config: MkDocsConfig) -> str:
    def url(name: str) -> str:
        return get_relative_url(f"{scripts.FOLDER}/{bundle().assets[name].file}", page.url)

    keep_a_copy = "" if FOR_ZIP or live_reload else " data-offline-copy"
    # Ahead of the styles, which would hold it back.
    output = output.replace("</title>", f'</title><script src="{url("early.js")}"></script>', 1)
    styles = f'<link rel="stylesheet" href="{url("course.css")}">'
    output = output.replace("</head>", f"{styles}</head>", 1)
    # A deferred script would run in one long task with the theme's own start-up.
    elements = f'<script async src="{url("course.js")}"{keep_a_copy}></script>'
    output = output.replace("</body>", f"{elements}</body>")
    before, end, after = output.rpartition("</footer>")
    output = f"{before}<al-status></al-status>{end}{after}"
    # `mkdocs serve` adds an inline script of its own afterwards, which the policy would block.
    return output if live_reload else policy.with_policy(output, from_disk=FOR_ZIP)


@event_priority(-200)  # After the i18n plugin has built the other language.
def on_post_build(config: MkDocsConfig) -> None:
    site = Path(config.site_dir)
    folder = site / scripts.FOLDER
    folder.mkdir(parents=True, exist_ok=True)
    for name, asset in bundle().assets.items():
        is_carried = FOR_ZIP and name.endswith(scripts.RUNTIME_FILES)
        written = offline.as_script(asset) if is_carried else asset
        if not (folder / written.file).exists():  # Its name holds its hash.
            (folder / written.file).write_bytes(written.content)
    (site / "licences.txt").write_bytes(licences(bundle().inputs))
    if live_reload:
        offline.retire_service_worker(site)
    elif FOR_ZIP:
        offline.write_keeper(site, bundle().assets["keeper.js"])
    else:
        offline.write_service_worker(site)
