"""Where rules put their findings, and how those become a result."""

from operator import itemgetter

from everwhile.clear._result import Finding, Message, Result, Severity

# Places sort as numbers. A statement's place is its index, from 1.
HEADER = -1
MESSAGE = 0

_PLACE_NAMES = {HEADER: "header", MESSAGE: "message"}
_LONGEST_EXCERPT = 80


def clip(text: str) -> str:
    """Shorten the sender's words, so that a result stays in proportion to its message."""
    return text if len(text) <= _LONGEST_EXCERPT else text[: _LONGEST_EXCERPT - 3] + "..."


class Report:
    """Collects findings. Each is located at `place`, which the checker moves along."""

    __slots__ = ("_found", "place")

    def __init__(self) -> None:
        self.place = HEADER
        self._found: list[tuple[tuple[Severity, int, str], Finding]] = []

    def add(self, rule: str, is_error: bool, advice: str, excerpt: str = "") -> None:
        severity: Severity = "error" if is_error else "warning"
        where = _PLACE_NAMES.get(self.place) or f"statement {self.place}"
        finding = Finding(f"CL-{rule}", severity, where, advice, clip(excerpt))
        self._found.append(((severity, self.place, rule), finding))

    def error(self, rule: str, advice: str, excerpt: str = "") -> None:
        self.add(rule, True, advice, excerpt)

    def warning(self, rule: str, advice: str, excerpt: str = "") -> None:
        self.add(rule, False, advice, excerpt)

    def findings(self) -> list[Finding]:
        """Errors first, then by place, then by rule."""
        return [finding for _, finding in sorted(self._found, key=itemgetter(0))]

    def result(self, message: Message, best_score: int, label: str) -> Result:
        if not self._found:
            return Result("PASS", best_score, message.mode, 0, 0, [], message, label)
        errors = [place for (severity, place, _), _ in self._found if severity == "error"]
        total = len(message.statements)
        clean = total - len(set(errors) - {HEADER, MESSAGE})
        return Result(
            verdict="FAIL" if errors else "PASS",
            score=min(round(100 * clean / total), best_score) if total else 0,
            mode=message.mode,
            errors=len(errors),
            warnings=len(self._found) - len(errors),
            findings=self.findings(),
            message=message,
            vocabulary=label,
        )
