"""Users' text as LaTeX that pdflatex compiles, whatever it holds."""

import re
import unicodedata

_GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi "
    "pi rho sigma tau upsilon phi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega"
)
_SPELLINGS = {
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "−": "$-$",
    "≥": r"$\ge$",
    "|": "$|$",
    **{chr(0x2080 + n): f"$_{n}$" for n in range(10)},
    **{letter: "\\" + letter for letter in "#$%&_{}"},
    **{letter: letter + "{}" for letter in "-<>,'`"},  # Pairs of these would form ligatures.
    **{
        letter: f"$\\{name}$"
        for letter, name in zip("αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ", _GREEK.split(), strict=True)
    },
}


def escape(text: str, most: int = 120) -> str:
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
