"""What the tests need but pip lacks: browsers, Pythons, a font, a locale, a linter.

Each is taken from PATH if it is there. Otherwise it has one source: Debian, or conda-forge for
what Debian lacks.
"""

import gzip
import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

from site_hooks.tooling import chromium
from site_hooks.tooling.environment import CACHE, CONSTRAINTS, CannotGoOn, run, say

TOOLS = CACHE / "tools"
PYTHON_VERSIONS = ("3.11", "3.12", "3.13", "3.14")
LOCALES = TOOLS / "locales"
CP932 = "ja_JP.CP932"
GLIBC_CP932 = Path("/usr/share/i18n/charmaps/WINDOWS-31J.gz")


def succeeds(*command: str | Path) -> bool:
    found = shutil.which(str(command[0]))
    return bool(found) and subprocess.run(command, capture_output=True).returncode == 0


@cache
def can_use_apt() -> bool:
    """Only as root, as in a container: a test command should not ask for a password."""
    return sys.platform == "linux" and os.geteuid() == 0 and succeeds("apt-get", "update")


def from_debian(package: str) -> None:
    advice = f"The tests need Debian's {package}, or your system's equivalent. Install it."
    if not can_use_apt():
        raise CannotGoOn(advice)
    say(f"Installing Debian's {package}")
    install = ["apt-get", "install", "-qq", "--yes", "--no-install-recommends", package]
    if not succeeds("env", "DEBIAN_FRONTEND=noninteractive", *install):
        raise CannotGoOn(advice)


def debian_program(program: str, package: str) -> str:
    if not shutil.which(program):
        from_debian(package)
    return shutil.which(program) or program


def conda_program(program: str, package: str) -> str:
    if succeeds(program, "--version"):  # A pyenv shim is on PATH even when it cannot start.
        return shutil.which(program) or program
    prefix = TOOLS / package.replace("=", "-")
    if not (prefix / "bin" / program).exists():
        say(f"Installing conda-forge's {package}")
        if not succeeds("micromamba", "create", "-y", "-p", prefix, "-c", "conda-forge", package):
            raise CannotGoOn(f"The tests need {program}. Put it on PATH, or install micromamba.")
    return str(prefix / "bin" / program)


def provide_chromium() -> dict[str, str]:
    found = chromium.installed() or debian_program(chromium.NAMES[0], chromium.NAMES[0])
    if not shutil.which(found):
        raise CannotGoOn(f"COURSE_CHROMIUM names {found}, which is not a program.")
    return {"COURSE_CHROMIUM": found}


def provide_firefox() -> dict[str, str]:
    firefox = os.environ.get("COURSE_FIREFOX") or shutil.which("firefox")
    return {
        "COURSE_FIREFOX": firefox or debian_program("firefox-esr", "firefox-esr"),
        "COURSE_GECKODRIVER": conda_program("geckodriver", "geckodriver"),
    }


def provide_webkit() -> dict[str, str]:
    """Safari's engine, as it is built for Linux, and a screen for it."""
    debian_program("Xvfb", "xvfb")
    return {"COURSE_WEBKITDRIVER": debian_program("WebKitWebDriver", "webkit2gtk-driver")}


def provide_japanese_font() -> dict[str, str]:
    """Without one, Japanese pages are laid out with boxes of the wrong width."""
    if not succeeds("fc-list", "--quiet", ":lang=ja"):
        from_debian("fonts-noto-cjk")
    return {}


def provide_pythons() -> dict[str, str]:
    """An environment with the core's test tools for each other Python."""
    others = [each for each in PYTHON_VERSIONS if each != "{}.{}".format(*sys.version_info)]
    return {"COURSE_PYTHONS": os.pathsep.join(map(prepared_python, others))}


def prepared_python(version: str) -> str:
    venv = TOOLS / f"venv-{version}"
    python = venv / Path(sys.executable).relative_to(sys.prefix)
    pins = venv / CONSTRAINTS.name
    if not (python.exists() and pins.exists() and pins.read_text() == CONSTRAINTS.read_text()):
        base = conda_program(f"python{version}", f"python={version}")
        say(f"Preparing Python {version}")
        advice = f"Could not prepare Python {version} ({base}). The cause is printed above."
        run(base, "-m", "venv", "--clear", "--without-pip", venv, advice=advice)
        pip = ["-m", "pip", "--python", str(python), "install", "--quiet", "--no-compile"]
        tools = ["pytest", "hypothesis", "jsonschema"]
        run(sys.executable, *pip, "-c", CONSTRAINTS, *tools, advice=advice)
        shutil.copyfile(CONSTRAINTS, pins)
    return str(python)


def provide_cp932() -> dict[str, str]:
    """The encoding of Japanese Windows, as a locale kept inside the project."""
    if not (LOCALES / CP932 / "LC_CTYPE").exists():
        if not GLIBC_CP932.exists():
            from_debian("locales")
        LOCALES.mkdir(parents=True, exist_ok=True)
        # Before 3.13, Python does not know glibc's name for it, and cannot even start.
        charmap = LOCALES / "charmap"
        glibc_text = gzip.decompress(GLIBC_CP932.read_bytes())
        charmap.write_bytes(glibc_text.replace(b"WINDOWS-31J", b"CP932"))
        options = ["--no-warnings=ascii", "-f", str(charmap), "-i", "ja_JP"]
        run("localedef", *options, LOCALES / CP932, advice=f"Could not define the locale {CP932}.")
    return {"COURSE_LOCALES": str(LOCALES)}


def provide_everything() -> list[str]:
    """Tells the tests where everything is, through the environment. Gives what is still missing."""
    providers = [provide_chromium, provide_firefox, provide_pythons]
    if sys.platform == "linux":
        providers += [provide_webkit, provide_japanese_font, provide_cp932]
    missing = []
    for provide in providers:
        try:
            os.environ.update(provide())
        except CannotGoOn as problem:
            missing.append(str(problem))
    return missing
