"""The stated limits. site_hooks/data/limits.yml names each constant; the code gives its value."""

from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any

from site_hooks.plugin import syllabus
from site_hooks.plugin.lesson_records import Text
from site_hooks.plugin.tables import code, table
from site_hooks.plugin.words import t

__all__ = ["constant", "limits", "limits_table"]

_MIB = 1024 * 1024


@dataclass(frozen=True)
class Limit:
    constant: str
    unit: str
    what: Text


GROUPS = {
    group: {name: Limit(**record) for name, record in records.items()}
    for group, records in syllabus.records("limits.yml").items()
}


def constant(name: str) -> Any:
    """Any of the package's constants: `{{ constant("tools.MAX_NOTE_BYTES") }}`."""
    return resolve_name(f"agent_learning.{name}")


class _Limits:
    """`{{ limits.report_bytes }}`. Looked up on use, so a stale name fails only its own pages."""

    def __getitem__(self, name: str) -> Any:
        every = {name: limit for group in GROUPS.values() for name, limit in group.items()}
        return constant(every[name].constant)


limits = _Limits()


def limits_table(group: str) -> str:
    rows = [
        [syllabus.in_language(limit.what), _amount(limit), code(limit.constant)]
        for limit in GROUPS[group].values()
    ]
    return table([t("limits.what"), t("limits.limit"), t("limits.constant")], rows)


def _amount(limit: Limit) -> str:
    value = constant(limit.constant)
    if limit.unit == "bytes" and value % _MIB == 0:
        return f"{value // _MIB} MiB"
    return t(f"unit.{limit.unit}", n=value)
