"""Self-contained HTML pages."""

from collections.abc import Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined

from trainer.report.chart import spread
from trainer.report.explanation import Explanation
from trainer.text.i18n import _, language


def render(template: str, **values: object) -> str:
    pages = Environment(
        loader=PackageLoader("trainer.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return pages.get_template(template).render(_=_, language=language(), **values)


def report_page(reports: Sequence[Explanation]) -> str:
    return render("report.html", reports=reports, spread=spread)
