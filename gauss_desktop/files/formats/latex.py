"""A LaTeX document of tables, which pdflatex compiles whatever the user's names are."""

import re
import unicodedata
from collections.abc import Iterator

from gauss_desktop.files.formats.contents import TITLES, Block, blocks, check_size, facts
from gauss_desktop.files.parameters import Parameters

_MOST_NUMBERS = 100_000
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
_GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi "
    "pi rho sigma tau upsilon phi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega"
)
_SPELLINGS = {
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "−": "$-$",
    **{letter: "\\" + letter for letter in "#$%&_{}"},
    **{letter: letter + "{}" for letter in "-<>,'`"},  # Pairs of these would form ligatures.
    **{
        letter: f"$\\{name}$"
        for letter, name in zip("αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ", _GREEK.split(), strict=True)
    },
}


def to_latex(record: Parameters) -> bytes:
    check_size(record, _MOST_NUMBERS, "LaTeX")
    lines = [_PREAMBLE, rf"\section*{{{TITLES[record['model']]}}}"]
    lines += [r"\begin{description}\setlength{\itemsep}{0pt}"]
    lines += [rf"\item[{label}:] {_text(text, 2000)}" for label, text in facts(record)]
    lines += [r"\end{description}"]
    for block in blocks(record).values():
        lines += _tables(block)
    return "\n".join([*lines, r"\end{document}", ""]).encode()


def _tables(block: Block) -> Iterator[str]:
    yield ""
    yield rf"\subsection*{{{_text(block.title)}}}"
    for start in range(0, len(block.columns), _COLUMNS):
        part = slice(start, start + _COLUMNS)
        headings = [_text(name) for name in block.columns[part]]
        yield rf"\begin{{longtable}}{{L{'R' * len(headings)}}}"
        yield rf"\toprule & {' & '.join(headings)} \\ \midrule \endhead"
        for name, values in zip(block.rows, block.values, strict=True):
            # The braces keep a leading [ or * from being read as an option of the \\ before it.
            yield " & ".join([f"{{{_text(name)}}}", *map(_number, values[part])]) + r" \\"
        yield r"\bottomrule \end{longtable}"


def _number(value: float) -> str:
    if isinstance(value, int):
        return f"${value}$"
    digits, _, exponent = f"{value:.6g}".partition("e")
    return rf"${float(digits):.4g}{{\times}}10^{{{int(exponent)}}}$" if exponent else f"${digits}$"


def _text(text: str, most: int = 120) -> str:
    text = " ".join(unicodedata.normalize("NFC", text).split())
    text = text if len(text) <= most else text[: most - 1] + "…"
    # A long name may break after an underscore or an equals sign, or failing that anywhere.
    pieces = re.findall(r"\S{0,11}?[_=]|\S{12}|\S+| ", text)
    spelled = ("".join(map(_letter, piece)) for piece in pieces)
    return r"\allowbreak{}".join(spelled).replace(r"\allowbreak{} \allowbreak{}", " ")


def _letter(letter: str) -> str:
    """pdflatex has the letters of Western and Central Europe; the rest go by code point."""
    if letter in _SPELLINGS:
        return _SPELLINGS[letter]
    known = any(letter.encode(page, "ignore") for page in ("cp1252", "cp1250"))
    return letter if known and letter.isprintable() else f"[U+{ord(letter):04X}]"
