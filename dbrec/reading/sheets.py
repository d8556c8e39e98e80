"""Any source as a sheet: a plan whose `fields` stage has one column per role, still unchecked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from dbrec.engine.duck import Engine
from dbrec.engine.templates import Plan
from dbrec.reading.roles import Roles
from dbrec.reading.text import LONGEST_LINE, Text

SHEET_PLAN = Plan().setting(
    numbered=False, skip=0, longest_line=LONGEST_LINE, rejects=None, personal=False, partition={}, guarded=False
)


@dataclass(frozen=True)
class Sheet:
    name: str
    layout: str
    plan: Plan
    columns: Mapping[str, str]  # what each role's column is called in the source
    types: Mapping[str, str] = field(default_factory=dict)  # by role, where not text
    text: Text | None = None
    guessed: bool = False  # whether the roles come from the order of the columns alone
    has_header: bool = False
    options: frozenset[str] = frozenset({"format"})  # those of its layout that it heeds

    def without(self, role: str) -> Sheet:
        return replace(self, columns={other: name for other, name in self.columns.items() if other != role})

    def within(self, partition: Mapping[str, str | None]) -> Sheet:
        """With the values that the folders above it give for the roles that it lacks."""
        given = {role: value for role, value in partition.items() if role not in self.columns}
        columns = {**dict.fromkeys(given, "folder name"), **self.columns}
        return replace(self, plan=self.plan.setting(partition=given), columns=columns)

    @property
    def ignored(self) -> list[str]:
        return [name for name in self.plan.context.get("header") or [] if name and name not in self.columns.values()]

    @property
    def is_pairs(self) -> bool:
        """Netflix's lists of pairs are questions, not likes."""
        return "rating" not in self.columns and self.layout != "Netflix"

    def locate(self, engine: Engine, record_no: int) -> str:
        if self.text is None:
            return f"{self.name}, row {record_no}"
        if self.plan.context["rejects"]:
            return self.text.locate(engine.row(self.plan.setting(record_no=record_no).query("line_of_record"))[0])
        return self.text.locate(record_no)


def column_names(roles: Roles, header: Sequence[str] | None) -> dict[str, str]:
    return {role: header[at] if header else f"column {at + 1}" for role, at in roles.items()}
