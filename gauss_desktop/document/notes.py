"""How those of a study's notes begin that are later replaced, dropped or kept by their kind.

Notes are saved as plain text, so a changed opening no longer matches the notes of older projects.
"""

NOT_USED = "Not used"
NOT_TICKED = "Not ticked"
SKIPPED = "Skipped"
NOT_FITTED = "Not fitted"
KEPT_AS_TEXT = "Kept as text"
TICKED_FIRST = "Ticked the first"
CREDIT = "Data: "
DRAWN_FROM = "Drawn from "

# These hold only until the user chooses other columns.
ON_FIRST_COLUMNS = (NOT_USED, NOT_TICKED, SKIPPED, NOT_FITTED, KEPT_AS_TEXT, TICKED_FIRST)
