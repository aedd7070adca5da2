"""An explanation as one HTML file, with no script and no request."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from attnio.drawing.labels import percent, printable, stated
from attnio.drawing.picture import of_explanation
from attnio.explaining.schema import Explanation, Picture

_HEAD_ROWS = 6


def report(explanation: Explanation) -> str:
    few = Picture(rows=_HEAD_ROWS)
    return _template().render(
        result=explanation,
        out_flow=of_explanation(explanation, Picture(), "out"),
        in_flow=of_explanation(explanation, Picture(), "in"),
        heads=[
            of_explanation(explanation, few, head=head, with_legend=False)
            for head in range(explanation.heads)
        ],
    )


@cache
def _template() -> Template:
    environment = Environment(
        loader=PackageLoader(__package__, "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"percent": percent, "printable": printable}
    return environment.get_template("report.html", globals={"stated": stated})
