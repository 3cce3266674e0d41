"""A report as one HTML page, which has no script and loads nothing."""

from __future__ import annotations

from html import escape

from coloma.lab import charts
from coloma.lab.report import Report, Section

_STYLE = """
:root { color-scheme: light dark; --ink: #1f2328; --soft: #59636e; --rule: #d8dee4; --paper: #fff;
  --mark: #1f6feb; --loss: #cf5c36; }
@media (prefers-color-scheme: dark) { :root { --ink: #e6edf3; --soft: #9198a1; --rule: #30363d;
  --paper: #0d1117; --mark: #58a6ff; } }
body { font: 15px/1.45 system-ui, sans-serif; color: var(--ink); background: var(--paper);
  max-width: 64rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: break-word; }
h2 { font-size: 1.15rem; margin: 2.2rem 0 .3rem; }
p { margin: .25rem 0; color: var(--soft); }
.verdict { border-left: 4px solid var(--mark); margin: 1rem 0; padding: .2rem 1rem; }
.verdict p { color: var(--ink); }
.verdict p:first-child { font-weight: 600; }
section { overflow-x: auto; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
table.charted { width: 100%; }
th, td { padding: 0 .6rem; height: 26px; text-align: right; white-space: nowrap; }
th:first-child { text-align: left; white-space: normal; min-width: 7rem; }
thead th { color: var(--soft); font-weight: 500; border-bottom: 1px solid var(--rule); }
tbody th { font-weight: 400; }
tbody tr:nth-child(even) { background: #8881; }
td span { color: var(--soft); font-size: .87em; }
.chart { width: 34%; min-width: 12rem; }
.chart:nth-child(3) { width: 55%; }
svg { display: block; overflow: visible; }
svg.plot { max-width: 44rem; }
text { fill: var(--soft); font-size: 12px; text-anchor: middle; }
circle { fill: var(--mark); }
polyline { fill: none; stroke: var(--mark); stroke-width: 2; }
.bar { fill: var(--mark); opacity: .55; }
.loss { fill: var(--loss); }
.band { fill: var(--mark); opacity: .18; }
.interval { stroke: var(--ink); stroke-width: 1.5; }
.reference { stroke: var(--soft); stroke-dasharray: 3 2; }
.grid { stroke: var(--rule); }
@media (max-width: 52rem) {
  td span { display: block; padding-bottom: 2px; }
  th, td { padding: 0 .3rem; }
  thead th { white-space: normal; }
  .chart { min-width: 5.5rem; }
  .chart:nth-child(3) { width: 40%; }
}
@media (max-width: 34rem) {
  body { padding: 0 .5rem; }
  table { font-size: 12px; }
  th:first-child { min-width: 4rem; }
  td span { white-space: normal; }
  .chart { width: 5.5rem; }
  .chart text { font-size: 9px; }
  .chart .minor { display: none; }
  .plot text { font-size: 20px; }
}
"""


def page(report: Report) -> str:
    verdict = f'<div class="verdict">{_paragraphs(report.verdict)}</div>' if report.verdict else ""
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{escape(report.title)}</title>
<style>{_STYLE}</style>
<h1>{escape(report.title)}</h1>
{_paragraphs(report.lines)}
{verdict}
{"".join(map(_section, report.sections))}</html>
"""


def _paragraphs(lines: list[str]) -> str:
    return "".join(f"<p>{escape(line)}</p>" for line in lines if line)


def _section(section: Section) -> str:
    in_rows, scale = section.chart not in ("", "line"), charts.Scale.of(section)
    head = "".join(f'<th scope="col">{escape(heading)}</th>' for heading in section.headings)
    if in_rows:
        head += f'<th class="chart">{charts.axis(section, scale) * section.has_axis}</th>'
    rows = []
    for place, (name, *cells) in enumerate(section.rows):
        row = f'<th scope="row">{escape(name)}</th>{"".join(map(_cell, cells))}'
        if in_rows:
            row += f"<td>{charts.row_chart(section, scale, section.marks[place])}</td>"
        rows.append(f"<tr>{row}</tr>\n")
    note = f"{section.note} {section.legend}".strip()
    return (
        f"<section><h2>{escape(section.title)}</h2>{_paragraphs([note])}"
        f"{charts.line_chart(section) if section.chart == 'line' else ''}"
        f'<table class="{"charted" * in_rows}"><thead><tr>{head}</tr></thead>\n'
        f"<tbody>{''.join(rows)}</tbody></table></section>\n"
    )


def _cell(text: str) -> str:
    value, bracket, interval = escape(text).partition(" (")
    return f"<td>{value}<span>{bracket}{interval}</span></td>"
