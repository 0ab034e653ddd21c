"""The sender's own words in a reply, and the few that are a whole request: yes, no and status."""

import re
from enum import Enum
from typing import NamedTuple

from forms.files.mail import Attached, open_mail
from forms.files.quoted_mail import Clues, Voice, voices_of
from forms.limits import TextAllowance
from forms.replies.oac_lines import is_oac_line
from forms.text.courtesies import courtesy_end, signature_lines
from forms.text.tokens import Phrase

THE_MAIL = "The mail"


class Word(Enum):
    """By the wordings that stand for each. The manual lists them."""

    YES = (
        "(yes|y|yep|yeah|(i )?confirm|confirmed|correct)( (please|confirmed|correct|i did|i sent it"
        "|(it|that)('s| is| was) (right|correct|mine|me|fine)))?"
    )
    NO = "(no|n|nope|not me)( ((it|that)( is not| was not| wasn't|'s not) (me|mine)|i didn't))?"
    STATUS = (
        "(please )?((send( me)? )?(the |my |a )?(status|report|form|order form)|help"
        "|where (do (things|we|i) stand|things stand|are we))( please)?"
    )


# An afterthought such as “Retreat A2” has the shape of a signature.
_NOT_A_NAME = re.compile(
    r"\W*(?:but|no|not|except|wait)\b|.*\b(?:[a-z]+\d+(?![\w.@])|mob|def|res|smo|attack|defend|hold"
    r"|rest|move|retreat|night|air)\b",
    re.IGNORECASE,
)
_TURN = re.compile(
    r"(?:[a-z]{1,2}\d{1,3}[:,]? )?(?:(?:i(?: have|['’]ve)? )?(?:played|sent) )?(?:my )?"
    r"turn (?P<turn>[0-9]{1,3})(?: (?:is )?(?:played|sent|done))?(?: at [a-z]{1,2}\d{1,3})?[.!]?",
    re.IGNORECASE,
)
_WILLING = re.compile(
    r"(?:(?P<yes>(?:i(?: will|['’]ll| can) take )?any battle)|ask me first)(?:,? please)?[.!]?",
    re.IGNORECASE,
)
# A mail program adds these by itself.
_NOT_MEANT = (".p7s", "signature.asc", ".vcf")
_LONGEST_REQUEST = 20  # lines


class Reply(NamedTuple):
    """`own` has the indexes of those `lines` that the sender wrote, and did not quote."""

    subject: str
    lines: list[str]
    own: list[int]
    files: list[Attached]

    @property
    def words(self) -> str:
        return "\n".join(self.lines[at] for at in self.own).strip()

    def substance(self, name: str) -> list[str]:
        """The own lines, without greetings and thanks, and without the signature of `name`."""
        lines = [self.lines[at] for at in self.own]
        signature, signed, found = signature_lines(lines), set(Phrase(name).words), list[str]()
        for at, line in enumerate(lines):
            if len(found) > _LONGEST_REQUEST:
                break
            phrase = Phrase(line[:300].strip())
            is_signature = at in signature and not _NOT_A_NAME.match(line)
            is_polite = courtesy_end(phrase, 0) == len(phrase) or signed.issuperset(phrase.words)
            if _word(line) or not (is_polite or is_signature):
                found.append(line.strip())
        return found

    def turn_played(self, name: str) -> int | None:
        """The turn of a battle that the mail says has been played, if it says nothing else."""
        found = self.says_only(_TURN, name)
        return int(found["turn"]) if found else None

    def willing(self, name: str) -> bool | None:
        """Whether the sender will take any battle unasked, if the mail says nothing else."""
        found = self.says_only(_WILLING, name)
        return bool(found["yes"]) if found else None

    def bare_word(self, name: str) -> Word | None:
        """What the mail says, if it says that and nothing else."""
        lines = self.substance(name)
        has_form = any(file.may_be_form or file.is_document for file in self.files)
        return _word(lines[0]) if len(lines) == 1 and not has_form else None

    def says_only(self, wording: re.Pattern[str], name: str) -> re.Match[str] | None:
        lines = self.substance(name)
        return wording.fullmatch(lines[0]) if len(lines) == 1 and not self.files else None


def read_reply(content: bytes) -> Reply:
    mail = open_mail(content, THE_MAIL)
    lines = mail.text.split("\n")
    voices = voices_of(lines, Clues(is_read=is_oac_line), reply=True)
    own = [at for at, voice in enumerate(voices) if voice is Voice.OWN]
    TextAllowance().spend((lines[at] for at in own), THE_MAIL)
    files = [file for file in mail.attachments if not file.name.casefold().endswith(_NOT_MEANT)]
    return Reply(mail.subject, lines, own, files)


def _word(line: str) -> Word | None:
    """A greeting may stand before it, and thanks after it."""
    clauses = [each.strip() for each in re.split(r"[,.!;–—]|\s-\s|\?$", line[:300].strip())]
    said = [c for c in clauses if (p := Phrase(c)).words and courtesy_end(p, 0) < len(p)]
    text = " ".join(" ".join(said).casefold().replace("’", "'").split()).strip('"“”*')
    text = text.removesuffix(" thanks")
    word = next((word for word in Word if re.fullmatch(word.value, text)), None)
    return None if word is not Word.STATUS and "?" in line else word
