"""Finding each sheet of the plan among those that a workbook has."""

from campaign.kernel.refusal import Fault
from campaign.kernel.words import listing
from forms.design.workbook.plan import GUIDE, MAP, PLANS, UNITS, SheetPlan
from forms.sheets.headed_table import Findings, misspelt, plain
from forms.sheets.reader import Sheet


def find_sheets(sheets: list[Sheet], file: str, findings: Findings) -> dict[SheetPlan, Sheet]:
    """A sheet whose name is misspelt is a fault, and is read so that its own faults show too."""
    found: dict[SheetPlan, Sheet] = {}
    others = []
    # “Units” comes before its copy, “Units (2)”.
    for sheet in sorted(sheets, key=lambda sheet: len(sheet.name)):
        plan = next((plan for plan in PLANS if plain(sheet.name) in plan.spellings), None)
        if plan and plan not in found:
            found[plan] = sheet
        elif sheet.rows and plan is not GUIDE:
            others.append(sheet)
    for sheet in others:
        absent = {word: plan for plan in PLANS if plan not in found for word in plan.spellings}
        place = f"{file}, sheet {sheet.name}"
        if (plan := absent.get(misspelt(sheet.name, absent))) and plan is not GUIDE:
            text = "No sheet of a campaign has this name, so this one would be lost"
            findings.faults.append(Fault(text, place=place, fix=f"Did you mean {plan.title}?"))
            found[plan] = sheet
        else:
            titles = [plan.title for plan in PLANS if plan not in found and plan is not GUIDE]
            fix = f"If it is meant as {listing(titles, 'or')}, rename it" if titles else ""
            findings.warnings.append(Fault("This sheet is not read", place=place, fix=fix))
    for plan in (MAP, UNITS):
        if plan not in found:
            fix = "Add it, or start from a workbook that `konrad export` has written"
            findings.faults.append(Fault(f"There is no sheet {plan.title}", place=file, fix=fix))
    return found
