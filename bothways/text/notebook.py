"""Reports, replays and plots as HTML, for notebooks."""

from base64 import b64encode
from html import escape

from bothways.core.results import Comparison
from bothways.text import sentences
from bothways.text.report import after_table
from bothways.text.table import rows
from bothways.text.terminal import as_text


def preformatted(words: str) -> str:
    return f"<pre>{escape(words)}</pre>"


def framed(page: str, title: str) -> str:
    """A frame keeps the page's keys, styles and scripts from the notebook and from other frames."""
    style = "width:100%;height:760px;border:1px solid #8884;resize:vertical"
    source = escape(page.encode(errors="replace").decode())
    attributes = f'sandbox="allow-scripts" title="{escape(title)}" style="{style}"'
    return f'<iframe {attributes} srcdoc="{source}"></iframe>'


def image(png: bytes, description: str) -> str:
    source = f"data:image/png;base64,{b64encode(png).decode()}"
    return f'<img src="{source}" alt="{escape(description)}" style="max-width:100%">'


def as_html(report: Comparison) -> str:
    def row(cells: list[str], tag: str) -> str:
        sides = ["left", *["right"] * (len(cells) - 2), "left"]
        parts = (f'<{tag} style="text-align:{s}">{escape(c)}</{tag}>' for c, s in zip(cells, sides))
        return f"<tr>{''.join(parts)}</tr>"

    header, *body = rows(report)
    finding = escape(" ".join([*sentences.finding(report), *sentences.notes(report)]))
    return (
        f"<p>{escape(sentences.heading(report))}</p>"
        f"<p><b>{report.verdict.upper()}</b> {finding}</p>"
        f"<table><thead>{row(header, 'th')}</thead>"
        f"<tbody>{''.join(row(cells, 'td') for cells in body)}</tbody></table>"
        f"{preformatted(as_text(after_table(report)).strip(chr(10)))}"
    )
