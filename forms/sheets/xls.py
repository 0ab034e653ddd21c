"""Old .xls workbooks, and any others that only calamine can read.

One stray cell can make calamine ask for gigabytes and abort, so it runs in a process of its own.
"""

import json
import subprocess
import sys
from pathlib import Path

from campaign.kernel.refusal import refuse
from forms.limits import MOST_CELLS, too_many_cells
from forms.sheets.sheet import Grid

_WORKER = Path(__file__).with_name("calamine_worker.py")
_MOST_SECONDS = 20


def read_grids(content: bytes, name: str) -> list[Grid]:
    # -P keeps the worker's folder, whose modules could hide others, off its import path.
    command = [sys.executable, "-P", str(_WORKER), str(MOST_CELLS)]
    worker = subprocess.run(
        command, input=content, capture_output=True, timeout=_MOST_SECONDS, check=False
    )
    if b"memory allocation" in worker.stderr:
        text = f"The file is damaged, or spans more than the limit of {MOST_CELLS:,} cells"
        raise refuse(text, place=name, fix="Copy the form into a new workbook, and send that")
    worker.check_returncode()
    sheets = json.loads(worker.stdout)
    if sheets is None:
        raise too_many_cells(name)
    grids = []
    for sheet in sheets:
        grid = Grid(sheet["name"], sheet["hidden"])
        grid.ranges = [(tuple(first), tuple(last)) for first, last in sheet["ranges"]]
        for row, values in enumerate(sheet["rows"]):
            for column, value in enumerate(values):
                grid.put((row, column), value)
        grids.append(grid)
    return grids
