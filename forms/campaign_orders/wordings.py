"""The language of orders, whole. The manual prints these tables.

The notation is that of `forms.text.patterns`. A `<name>` that is not among the terms is a slot,
which `grammar.py` fills.
"""

from enum import Enum

from campaign.order_kinds import KINDS
from campaign.units import DEF, MOB
from forms.text.courtesies import COURTESIES


class Meaning(Enum):
    ORDER = "A regiment's order"
    EVERYONE = "The order of every regiment that has none of its own"
    DITTO = "The order above, or another regiment's"
    AS_BEFORE = "Yesterday's orders"
    PLOT = "The plot of those on MOB"
    NIGHT = "Night attack"
    NO_NIGHT = "No night attack"
    SMO = "Strategic move"
    NO_SMO = "No strategic move"
    NEITHER = "Neither of the two"
    RETREAT = "Retreat"
    NO_RETREAT = "No sector to retreat to"
    AIR = "Air strikes"
    RIDERS = "Tank riders"
    REMARK = "Nothing, but it is kept in the notes"
    DSU = "The DSU"
    DAY = "The day"
    TITLE = "Nothing: a title"
    FILLER = "Nothing: a joining word"
    COURTESY = "Skipped"
    OPENING = "Skipped, above the orders"
    UNFILLED = "A regiment whose order is left empty"
    BARE_ORDER = "Asked about, unless a regiment's name stands above or below"
    STRANGER = "Asked about: no regiment has that name"
    UNKNOWN_DSU = "Refused: no DSU has that name"


POSTURES = {posture.code: posture for posture in KINDS[DEF].postures}
_POSTURE = " | ".join(f"<{code}>" for code in POSTURES)
_STAYING = " | ".join(f"<{code}>" for code in KINDS if code not in (MOB, DEF))

# These change nothing, and may stand inside any wording.
IDLE_WORDS = ("today", "now", "again", "also", "please")

TERMS = {
    **{code: " | ".join(each.wordings) for code, each in (KINDS | POSTURES).items()},
    "order": f"[<link>] (<move> | <defence> | [hold+ in] ({_STAYING}) "
    f"[[and] ({_STAYING})] [<place>] [, no (move | movement) $])",
    "move": "(([<dark>] <MOB> [[,] [to | and] <MOB>] | <strategic>) ([forward] [: <plot>] "
    "| back <plot>) | <reach> <plot>) "
    "[[,] ([at | by | after | under cover of] <dark> | <strategic>) $ | <daylight>]",
    "reach": "go+ | head+ | drive+ | proceed+ | relocate+ | shift+ | take+ | seize+ | capture+ "
    "| storm+ | hit+ | retake+ | redeploy+",
    "defence": f"(<DEF> [and <DEF>] [<place>] [: [in | at | to | up] [the] ({_POSTURE})] "
    f"| ({_POSTURE}) <DEF>) [<place>] [[,] and <DEF> $] "
    "[at all costs | to the last [man]]",
    "place": "[in | its | their | the] [current] (place | position | positions | posture "
    "| line | ground | sector) | where (it is | they are | we are) | here "
    "| , [[stay+ | remain+] (at | in)] <sector>",
    "link": "[both | all] [will | shall | should | must | to | is | are | (is | are) [going "
    "| ordered] to] [both | all | also | still | just | now] [be] [go+ | (stay+ | remain+) [behind "
    "| back] | (stay+ | remain+) [put | <place>] (and | as) "
    "| continue+ | keep+ | held | kept | placed "
    "| make+ | take+ [over] | lead+ | sit+ | form+ | switch+ | change+ | return+ | revert+ "
    "| rotate+ | (pull+ | drop+) [back] into "
    "| does] [to | in | into | on | as] [a | the | my | our] "
    "| (order | orders) ,",
    "all": "all [[three | four | my] (units | regiments) | three | others | the rest] "
    "| both (units | regiments) | (everyone | everybody "
    "| everything) [else] | [the] (rest | others | remainder | other (two | three)) | both "
    "| [the] whole division",
    "same": "[the] same [orders] as (yesterday | before | last (turn | time)) | as yesterday "
    "| same [orders] again | repeat (yesterday's | my last | last) orders",
    "unchanged": "no (change | changes) [from yesterday] | [orders] unchanged",
    "we": "(I | we) [will | shall | want [to] | would like [to]] | I'll | we'll | (I'd "
    "| we'd) like [to] | let's | request+ | [the] division [will | is to]",
    "dark": "night | nite | dark | darkness | nighttime | night time | tonight",
    "daylight": "by day | by daylight | in daylight | at dawn | at first light",
    "night attack": "[a | the] [surprise] (<dark> (<MOB> | raid) | nightattack) [[on | against "
    "| at | into | to] <sector>] | (<MOB> | go+ in) [on] [<sector>] [at | by | after | (in "
    "| during) the | under cover of] <dark> "
    "| [the | this | our | my] <MOB> (is | [will | is to | to] (be | go+ in)) "
    "((at | by | after) <dark> | a <dark> <MOB>)",
    "strategic": "[a | an] (SMO | S M O | strategic (move | movement | MOB | redeployment))",
    "doing": "[<we>] [make+ | do+ | launch+ | use+] | make (it | this | that) | "
    "(this | it) (is | will be) | it's | as | <we> (this | it) to be",
    "not": "no | not | without | never | [<we>] (do not | don't | not | won't) [want [to] | make]",
    "is": "[: (y n | yes no | yes or no | y or n)] :",
    "yes": "(yes | y | x | true | 1 | on | is on) $",
    "no": "(no | n | false | 0 | off | none | n a | nil | cancelled | not wanted) $",
    "fall back": "retreat+ | withdraw+ | withdrawal | fall+ back | fallback | pull+ back | retire+",
    "if beaten": "(if | when | should) [we | I | we're | I'm] [are | am | be | get] "
    "[attacked and] (attacked [from <origin>] "
    "| beaten [by the enemy] | defeated | repulsed | lose [the battle] | losing | overrun "
    "| (pushed | forced | driven | thrown) [back | out [of <origin>]] | (forced to | have to "
    "| need to | must) [<fall back>] | (can't | cannot) hold | necessary | needed | need be "
    "| overwhelmed | required | dislodged "
    "| (it | things) go+ (badly | wrong) | [it | the attack] fail+ "
    "| they (beat | push | force | drive | throw) us [out | back]) "
    "| in (case | the event) of [a] (defeat | retreat)",
    "strikes": "air (strike | strikes | support | mission | missions) | airstrike | airstrikes "
    "| air | strikes | sorties",
    "may I": "(can | could | may) (I | we) (have | get)",
    "riding": "[as | are | is] [tank] (riders | rider) | ride+ [on] (the tanks | tanks "
    "| <carrier>)",
}

# Where two wordings read the same words, the first counts.
WORDINGS = {
    Meaning.ORDER: (
        "[[<we> | (can | could) you] "
        "(have | let | put+ | keep+ | send+ | leave+) | with | both | (I | we) want "
        "| (I'd | we'd | (I | we) would) like | only | RSU , | RCU ,] "
        "[SS] [panzer] [regiment] <regiments> : <order>",
        "[<we> | <DSU> ,] <order> , [with | for | by | using | is] <named>",
        "[<we>] (<MOB> | send+) <named> , <plot>",
        "<regiments> , (<heading for> | <plot> , <MOB> $)",
    ),
    Meaning.EVERYONE: (
        "[<DSU> ,] (<all> | [<we>] <all>) , <order> [[,] <except>]",
        "(<DSU> , | <we>) <order> [[,] <except>]",
        "<all> [,] (except | but) [for] <excepted> , <order>",
    ),
    Meaning.AS_BEFORE: ("[<regiments> ,] (<same> | <unchanged>)",),
    Meaning.DITTO: (
        "<regiments> , (ditto | likewise | too | also | as well | [the] same [as above] "
        "| as above | [will] do+ the same)",
        "<regiments> , [will] <follow> | <followed by> <named>",
        "<regiments> , ([the] same as | as | like) <model>",
    ),
    Meaning.PLOT: (
        "(plot | target | objective | destination) [is] , <plot>",
        "<DSU> , <heading for> $",
    ),
    Meaning.NIGHT: (
        "[<doing>] <night attack> [tonight | only] [<is> <yes>]",
        "<dark> <is> <yes>",
        "<just night>",
    ),
    Meaning.NO_NIGHT: (
        "<not> <night attack> | (<night attack> | <dark>) <is> <no> | not [at | by] <dark>",
        "[<doing>] [a] (day | daylight | daytime | dawn) <MOB> | [<we>] (<MOB> "
        "| go+ [in]) <daylight>",
    ),
    Meaning.SMO: ("[<doing>] <strategic> [<is> <yes>]",),
    Meaning.NO_SMO: ("<not> <strategic> | <strategic> <is> <no>",),
    Meaning.NEITHER: (
        "(no | neither) (<strategic> (or | nor) <night attack> | <night attack> (or "
        "| nor) <strategic>)",
    ),
    Meaning.RETREAT: (
        "[<if beaten> , [then]] [<we> | line of | any | my | our | preferred] <fall back> "
        "[sector | route | path | direction | position | point] "
        "[is | (should | will | is to) (be | go)] [, <if beaten>] , [to | on | towards | toward "
        "| into] , (<sector> | [the] <way>) [[,] <if beaten>]",
        "<if beaten> , [then] [<we>] (head+ | go+ | make+ | run+ | do so) [back] "
        "(for | to | towards) <sector>",
        "in case of retreat , <sector>",
    ),
    Meaning.NO_RETREAT: (
        "<not> <fall back> [(to | from) <sector>]",
        "<fall back> [to] [, sector] <is> <no>",
    ),
    Meaning.AIR: (
        "[<we> | <may I> | (I | we) need] <count> [x] (<strikes> | strike) [requested] [on "
        "<sector>] [[,] if (possible | available)]",
        "<strikes> [requested | request] , [x] <count> $",
        "no <strikes> [needed] | <strikes> <is> <no>",
    ),
    Meaning.RIDERS: (
        "<regiments> , [will | to] <riding> [on <carrier>]",
        "<riding> [, <regiments>]",
    ),
    Meaning.REMARK: (
        "(expect+ | repel | beware [of] | watch [out] for) [a | an "
        "| any] [enemy] <dark> (attack | attacks)",
        "[some | any] air support (would be | is) (nice | welcome | appreciated)",
        "no [tank] riders | [tank] riders <is> <no> | <regiments> not as [tank] riders",
    ),
    Meaning.DSU: ("<label> , <any DSU> [, [at | in] <sector> $]", "<DSU> [, [at | in] <sector> $]"),
    Meaning.DAY: (
        "[for] (day | turn) [no | number] , <number> [of <total>] | [for] [the] <ordinal> day",
        "[date ,] [for] [the] <date>",
    ),
    Meaning.TITLE: (
        "[(here | these | below | attached) [are | is] | [please] find [attached | below]] [my "
        "| our | the] [today's] [new | revised | corrected | updated | final] (orders "
        "| order form | form) [are] [attached | below | as follows | follow] [for | of | from]",
        "[see] attached | here (you go | they are) | [side , | the] <side> [side] | <campaign>",
        "<label> , (RSU | RCU | regiment) , order [, plot] [, notes]",
    ),
    Meaning.FILLER: (
        "while | whilst | meanwhile | finally | are that | [are] as follows | edited",
        "and [now] [for] | but | so | then | also | please | pls | PS | P S | OK | okay | FYI",
        "[for] today | this (turn | time) | now | again | as (before | usual | planned)",
    ),
    Meaning.COURTESY: (
        *COURTESIES,
        "let me know if (anything is | something is | anything's) (wrong | unclear | missing)",
    ),
    Meaning.OPENING: (
        "(ignore | disregard | (this | these) replace+) (my | the) (earlier | previous | last "
        "| first) (orders | mail | email | message | form | ones) | correction",
    ),
    Meaning.UNFILLED: ("<named> [, none] $",),
    Meaning.BARE_ORDER: ("<order>",),
    Meaning.STRANGER: ("<stranger> , <order> $",),
    Meaning.UNKNOWN_DSU: ("<label> , <stranger> $",),
}
TERMS |= {
    "except": "(except | but | bar | apart from) [for] <excepted> "
    "[[,] [which | who] <exception> $]",
    "label": "(DSU | division | div | formation | unit) [name | id]",
    "follow": "(follow+ | support+ | join+ [in] | in support | go+ with) [it | them | the attack "
    "| <model>] $",
    "followed by": "(supported | followed) by | (together | along) with",
    "just night": "[at | by | after] <dark>",
}
