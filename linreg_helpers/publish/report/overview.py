"""The report as a page."""

from collections.abc import Sequence
from pathlib import Path

from ...language import tr
from ...markup import escaped
from ...typeset.prose import prose
from ..document import document
from .marking import MarkedWork, Mistake, Result, State, in_words
from .workings import anchor, workings

ORIGIN = "report"
LEAP, STEERED = "↷", "☞"
SIGNS: dict[State, str] = {
    "finished": "✓",
    "started": "…",
    "undecided": "?",
    "changed": "≠",
    "untried": "·",
}


def overview(students: Sequence[str], results: Sequence[Result], notices: Sequence[str]) -> str:
    title = tr("Homework report")
    key = [f"{sign} {in_words(state)}" for state, sign in SIGNS.items()]
    key.append(f"{LEAP} {tr('finished in one leap')}")
    key.append(f"{STEERED} {tr('finished with chosen moves')}")
    small = tr("A small number counts the wrong answers on the way.")
    body = [
        f"<h1>{title}</h1>",
        *(f'<p class="notice">{escaped(notice)}</p>' for notice in notices),
        f"<h2>{tr('Who finished what')}</h2>",
        f"<p>{'&emsp;'.join(key)}<br>{small}</p>",
        _who_finished(students, results),
        f"<h2>{tr('The commonest slips')}</h2>",
        *map(_section, results),
        *workings(students, results),
    ]
    style = (Path(__file__).parent / "report.css").read_text("utf-8")
    return document(title, "\n".join(body), "report", origin=ORIGIN, style=style)


def _who_finished(students: Sequence[str], results: Sequence[Result]) -> str:
    labels = "".join(
        f'<th scope="col"><a href="#{escaped(result.label)}">{escaped(result.label)}</a></th>'
        for result in results
    )
    totals = "".join(f"<td>{result.finished}</td>" for result in results)
    rows = [f'<tr class="totals"><th scope="row">{tr("Whole class")}</th><td></td>{totals}</tr>']
    for place, name in enumerate(students):
        marks = [result.marks[name] for result in results]
        finished = sum(mark.state == "finished" for mark in marks)
        cells = "".join(_cell(result.marks[name], anchor(place, result)) for result in results)
        rows.append(f'<tr><th scope="row">{escaped(name)}</th><td>{finished}</td>{cells}</tr>')
    head = f"<tr><th>{tr('Student')}</th><th>{tr('Finished')}</th>{labels}</tr>"
    return f'<table class="class-list"><thead>{head}</thead><tbody>{"".join(rows)}</tbody></table>'


def _cell(mark: MarkedWork, working: str) -> str:
    kind, title, sign = str(mark.state), in_words(mark.state), SIGNS[mark.state]
    if mark.is_leap:
        kind, title, sign = "leap", tr("finished in one leap"), LEAP
    elif mark.best and mark.best.is_complete and mark.best.chosen:
        title, sign = tr("finished with chosen moves"), STEERED
    if mark.best:
        sign = f'<a href="#{escaped(working)}">{sign}</a>'
    wrong = f"<sub>{mark.wrong}</sub>" if mark.wrong else ""
    return f'<td class="{kind}" title="{title}">{sign}{wrong}</td>'


def _section(result: Result) -> str:
    heading = tr(
        "{label}: {finished} of {all} finished",
        label=escaped(result.label),
        finished=result.finished,
        all=len(result.marks),
    )
    parts = [
        f'<h3 id="{escaped(result.label)}">{heading}</h3>',
        prose(result.exercise.whole_question),
    ]
    if result.predictions:
        parts.append(_predictions(result))
    elif result.mistakes:
        head = "".join(f"<th>{word}</th>" for word in (tr("Students"), tr("Example"), tr("Slip")))
        rows = "".join(_mistake(mistake, result) for mistake in result.mistakes)
        parts.append(f'<table class="slips"><tr>{head}</tr>{rows}</table>')
    else:
        parts.append(f"<p><em>{tr('There were no wrong answers.')}</em></p>")
    doubts = [
        f"<li>{escaped(name)}: <code>{escaped(mark.doubtful)}</code></li>"
        for name, mark in result.marks.items()
        if mark.state == "undecided"
    ]
    if doubts:
        ask = tr("The checker could not decide these last answers. Please look at them yourself:")
        parts.append(f"<p>{ask}</p><ul>{''.join(doubts)}</ul>")
    return f"<section>{''.join(parts)}</section>"


def _predictions(result: Result) -> str:
    rows = "".join(
        f"<tr><td>{result.predictions[str(number)]}</td><td>{prose(text)}</td>"
        f"<td>{'✓' if feedback else ''}</td></tr>"
        for number, text, feedback in result.exercise.options
    )
    head = f"<th>{tr('Students')}</th><th>{tr('First prediction')}</th><th>{tr('Right')}</th>"
    return f'<table class="slips"><tr>{head}</tr>{rows}</table>'


def _mistake(mistake: Mistake, result: Result) -> str:
    options = {str(option.number): option.text for option in result.exercise.options}
    typed = f"<code>{escaped(mistake.example)}</code>"
    example = prose(options[mistake.example]) if mistake.example in options else typed
    slip = prose(mistake.slip.explanation) if mistake.slip else tr("No known slip explains it.")
    return f"<tr><td>{mistake.students}</td><td>{example}</td><td>{slip}</td></tr>"
