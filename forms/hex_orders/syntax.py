"""How each order is worded, and the other words that people use for it."""

import re
from collections.abc import Mapping
from typing import NamedTuple, TypeVar, get_args

from forms.text.tokens import Phrase, word_set
from scenarios.europa.commands import Errand
from scenarios.europa.model.basics import Phase
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.hooks import special_orders

Meaning = TypeVar("Meaning")
Glossary = Mapping[tuple[str, ...], Meaning]


class Wording(NamedTuple):
    """`pattern` is shown to players. Its capitals stand for names, so it never reads as an order.
    `takes` lists the parts that the order may have."""

    pattern: str
    takes: str
    synonyms: str = ""


WORDINGS = {
    "deploy": Wording("deploy UNIT at HEX", "units hex", "place, set up"),
    "reinforce": Wording(
        "reinforce UNIT at HEX [by rail | by sea]", "units hex way", "bring on, bring in, arrive"
    ),
    "replace": Wording("replace UNIT at HEX", "units hex", "rebuild"),
    "build": Wording("build fort | airfield with UNIT", "units work", "construct"),
    "plan landing": Wording("plan landing of UNITS at HEX", "units hex", "plan a landing"),
    "move": Wording(
        "move UNITS to HEX [via HEXES] [by rail | administratively]",
        "units hex via way origin",
        "march",
    ),
    "overrun": Wording("overrun HEX with UNITS", "hex units"),
    "break down": Wording("break down UNIT", "units", "breakdown"),
    "assemble": Wording("assemble UNIT", "units", "reassemble"),
    "demolish": Wording(
        "demolish port | airbase | bridge to HEX with UNIT",
        "units work hex",
        "destroy, blow, blow up",
    ),
    "repair": Wording("repair port | airbase | bridge to HEX with UNIT", "units work hex"),
    "seize bridge": Wording("seize bridge to HEX with UNIT", "hex units", "seize the bridge"),
    "sail": Wording("sail UNITS | SHIPS to HEX | BOX", "units hex origin"),
    "embark": Wording("embark UNITS, N supplies on SHIP", "units supplies", "load"),
    "unload": Wording("unload SHIPS", "units", "disembark"),
    "bombard": Wording("bombard HEX with SHIPS", "hex units", "shell"),
    "lay mines": Wording("lay mines at HEX", "hex", "lay a minefield, lay minefield"),
    "ship": Wording("ship N supplies to HEX", "supplies hex"),
    "land": Wording("land UNITS, N supplies", "units supplies"),
    "fly": Wording("fly AIR to HEX MISSION", "units hex mission origin", "flies"),
    "airlift": Wording(
        "airlift UNITS, N supplies to HEX with AIR", "units supplies hex origin", "air lift"
    ),
    "drop": Wording(
        "drop UNITS, N supplies at HEX with AIR",
        "units supplies hex origin",
        "airdrop, air drop, paradrop",
    ),
    "attack": Wording(
        "attack HEX with UNITS [surprise by UNIT] [advance UNITS | none]",
        "hex units surprise advance",
        "assault",
    ),
    "answer": Wording("answer OPTIONS | none", ""),
    "instruct": Wording("instruct KIND: POLICY", "", "instruction, standing instruction"),
    "end": Wording("end PHASE phase | end turn", ""),
}


_PLACEHOLDERS = {"N": "amount", "HEX": "hex", "BOX": "hex"}


def special_wordings(game: Game) -> dict[str, Wording]:
    """The orders that a title or an option adds. Capitals other than N, HEX and BOX are pieces."""
    found = {}
    for verb, order in special_orders(game).items():
        parts = (
            _PLACEHOLDERS.get(name, "units") for name in re.findall(r"\b[A-Z]+\b", order.pattern)
        )
        found[verb] = Wording(order.pattern, " ".join(dict.fromkeys(parts)))
    return found


def glossary(meanings: Mapping[str, Meaning]) -> Glossary[Meaning]:
    return {tuple(Phrase(said).words): meaning for said, meaning in meanings.items()}


def _verbs() -> Glossary[str]:
    verbs = {}
    for verb, wording in WORDINGS.items():
        for said in filter(None, (verb, *wording.synonyms.split(", "))):
            first, *rest = said.split()
            verbs[first, *rest] = verbs[f"{first}s", *rest] = verb
    return verbs


VERBS = _verbs()
PHASES: Glossary[Phase] = glossary({phase: phase for phase in get_args(Phase)})
MISSIONS = glossary(
    {mission: mission for mission in get_args(Errand)}
    | {"support": "ground support", "harass": "harassment", "bomb airfield": "bomb airbase"}
)
WAYS = glossary(
    {way: way for way in ("rail", "sea", "land", "administrative")}
    | dict.fromkeys(("administratively", "admin"), "administrative")
    | {"train": "rail"}
)
WORKS = glossary({work: work for work in ("fort", "airfield", "airbase", "port", "bridge")})

TO_HEX = word_set("to at on in into onto toward towards against over")
WITH_UNITS = word_set("with using by of")
VIA = word_set("via through")
SUPPLIES = word_set("supplies supply")
NONE = word_set("none nobody nothing")
FILLERS = word_set("the a an for as and please")

VERB_STARTS = frozenset(said[0] for said in VERBS) - {"air", "airs", "set", "sets", "standing"}
KEYWORDS = frozenset(
    {said[0] for said in (*VERBS, *MISSIONS, *WAYS, *WORKS)}
    | (
        TO_HEX
        | WITH_UNITS
        | VIA
        | word_set("and then from for as aboard surprise advance please will")
    )
)
"""The words at which a name ends."""
