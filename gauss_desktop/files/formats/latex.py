"""A LaTeX document of tables, which pdflatex compiles whatever the user's names are."""

from collections.abc import Iterator

from gauss_desktop.files.formats.contents import Block, blocks, check_size, facts, model_title
from gauss_desktop.latex import escape
from gauss_desktop.models.fitted import FittedModel
from gauss_desktop.models.records import Record

_MAX_NUMBERS = 100_000
_COLUMNS = 4  # As many as fit across a page.
_PREAMBLE = r"""\documentclass{article}
\usepackage[T1]{fontenc}
\usepackage[margin=2cm]{geometry}
\usepackage{array,booktabs,longtable}
\IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
\newcolumntype{L}{>{\raggedright\arraybackslash}p{5cm}}
\newcolumntype{R}{>{\raggedleft\arraybackslash}p{2.8cm}}
\setlength{\tabcolsep}{4pt}
\setlength{\LTleft}{0pt}
\setlength{\LTpre}{0pt}
\begin{document}
\raggedright"""


def to_latex(record: Record, model: FittedModel) -> bytes:
    tables = blocks(record, model).values()
    check_size(tables, _MAX_NUMBERS, "LaTeX")
    lines = [_PREAMBLE, rf"\section*{{{model_title(model)}}}"]
    lines += [r"\begin{description}\setlength{\itemsep}{0pt}"]
    lines += [rf"\item[{label}:] {escape(text, 2000)}" for label, text in facts(record, model)]
    lines += [r"\end{description}"]
    for block in tables:
        lines += _tables(block)
    return "\n".join([*lines, r"\end{document}", ""]).encode()


def _tables(block: Block) -> Iterator[str]:
    yield ""
    yield rf"\subsection*{{{escape(block.title)}}}"
    for start in range(0, len(block.columns), _COLUMNS):
        part = slice(start, start + _COLUMNS)
        headings = [escape(name) for name in block.columns[part]]
        yield rf"\begin{{longtable}}{{L{'R' * len(headings)}}}"
        yield rf"\toprule & {' & '.join(headings)} \\ \midrule \endhead"
        for name, values in zip(block.rows, block.values, strict=True):
            # The braces keep a leading [ or * from being read as an option of the \\ before it.
            yield " & ".join([f"{{{escape(name)}}}", *map(_number, values[part])]) + r" \\"
        yield r"\bottomrule \end{longtable}"


def _number(value: float) -> str:
    if isinstance(value, int):
        return f"${value}$"
    digits, _, exponent = f"{value:.6g}".partition("e")
    return rf"${float(digits):.4g}{{\times}}10^{{{int(exponent)}}}$" if exponent else f"${digits}$"
