"""The months, as people type them."""

_MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
# By each month's folded name, and by every start of it that has three letters or more.
MONTH_NUMBERS = {
    name[:length]: number
    for number, name in enumerate(_MONTHS, 1)
    for length in range(3, len(name) + 1)
}
