"""Henderson and Velleman's 32 cars, which R ships as mtcars. The tests' figures are R's."""

from gauss_desktop.files.frames import table_of
from gauss_desktop.files.sources import study_from

_COLUMNS = {
    "mpg": (
        "21 21 22.8 21.4 18.7 18.1 14.3 24.4 22.8 19.2 17.8 16.4 17.3 15.2 10.4 10.4 14.7 "
        "32.4 30.4 33.9 21.5 15.5 15.2 13.3 19.2 27.3 26 30.4 15.8 19.7 15 21.4 "
    ),
    "hp": (
        "110 110 93 110 175 105 245 62 95 123 123 180 180 180 205 215 230 66 52 65 97 150 150 "
        "245 175 66 91 113 264 175 335 109 "
    ),
    "wt": (
        "2.62 2.875 2.32 3.215 3.44 3.46 3.57 3.19 3.15 3.44 3.44 4.07 3.73 3.78 5.25 5.424 "
        "5.345 2.2 1.615 1.835 2.465 3.52 3.435 3.84 3.845 1.935 2.14 1.513 3.17 2.77 3.57 "
        "2.78 "
    ),
    "cyl": (
        "six six four six eight six eight four four six six eight eight eight eight eight "
        "eight four four four four eight eight eight eight four four four eight six eight "
        "four "
    ),
    "am": (
        "manual manual manual auto auto auto auto auto auto auto auto auto auto auto auto "
        "auto auto manual manual manual auto auto auto auto auto manual manual manual manual "
        "manual manual manual "
    ),
}
CARS = {
    name: cells.split() if name in ("cyl", "am") else [float(cell) for cell in cells.split()]
    for name, cells in _COLUMNS.items()
}


def cars(target, features, **changed):
    """A study of the cars. `features` are separated by commas."""
    return study_from(table_of(CARS | changed), target, features.split(","), None, True)
