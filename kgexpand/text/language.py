"""Telling Japanese and English from each other, and from everything else."""

import re
from typing import Literal

from kgexpand.model import Language

Verdict = Literal["ja", "en", "other", "unsure"]

_WINDOW = 300  # characters looked at in each of three places
_KANA = re.compile(r"[ぁ-ゖァ-ヺｦ-ﾝ]+")
_HAN = re.compile(r"[\u3400-\u9fff]+")
_LATIN = re.compile(r"[a-zA-ZÀ-ÖØ-öø-ɏḀ-ỿ]+")
# Greek to Myanmar and Georgian, Ethiopic, Khmer, Hangul.
_OTHER_SCRIPTS = re.compile(r"[\u0370-\u10ff\u1200-\u137f\u1780-\u17ff\uac00-\ud7af]+")
_ENGLISH = frozenset(
    """the of and to that with for is are was were by from this which it as at be has have had not or but they their
    his her he she we you on its been will would can who these there than into about after when also""".split()  # noqa: SIM905
)
# Function words of the commonest languages in Latin script that are not English words too. Only lower-case ones
# count, as English text is full of foreign names.
_FOREIGN = frozenset(
    """le la les des du de un une et est dans pour que qui sur avec au aux pas sont ce cette il elle ont été à
    der das und ist nicht ein eine einer mit von zu den dem auf für sich auch wird werden im aus bei sind nach
    el los las del y en es una por con para se su al como más fue o os da dos em um uma não com na ao é
    di che della delle è e gli nel sono dei alla het een van op zijn voor niet dat te
    och att är som på av med og er til af det ikke ja ei oli että w z się nie jest że je ve bir bu için ile
    yang dan dengan untuk dari ini itu și în cu az és hogy của và là các""".split()  # noqa: SIM905
)


def judge_language(text: str) -> Verdict:
    """The language of a text: `other` takes evidence of another one, and `unsure` means too little to go by."""
    if len(text) > 3 * _WINDOW:
        middle = len(text) // 2
        text = f"{text[:_WINDOW]} {text[middle : middle + _WINDOW]} {text[-2 * _WINDOW : -_WINDOW]}"
    words = _LATIN.findall(text)
    if not text.isascii():
        kana, han, other = (sum(map(len, script.findall(text))) for script in (_KANA, _HAN, _OTHER_SCRIPTS))
        if other > 2 * (kana + han) + sum(map(len, words)):
            return "other" if other >= 10 else "unsure"
        # English that quotes Japanese has function words of its own; Japanese that quotes English names has few.
        if kana + han > 6 * sum(map(_ENGLISH.__contains__, words)) and 2 * (kana + han) > len(words):
            if 20 * kana >= han:
                return "ja"
            return "other" if _is_chinese(text, han) else "unsure"
    english = sum(map(_ENGLISH.__contains__, words))
    foreign = [word for word in words if word in _FOREIGN]
    if len(foreign) > 2 * english and 10 * len(foreign) >= len(words):
        return "other" if len(set(foreign)) >= 3 else "unsure"
    return "en" if english or len(words) >= 8 else "unsure"


def detect_language(text: str) -> Language | None:
    """The language to analyse a text as, going by its script if it is too short to tell; None for another language."""
    verdict = judge_language(text)
    if verdict == "unsure":
        return "ja" if _KANA.search(text) or _HAN.search(text) else "en"
    return None if verdict == "other" else verdict


def _is_chinese(text: str, han: int) -> bool:
    """Japanese without kana is a list of names or a heading, which lacks Chinese grammar and simplified characters."""
    grammar = sum(map(text.count, "的是了在这這们們个说說为与與从对"))
    simplified = han - len("".join(_HAN.findall(text)).encode("cp932", "ignore")) // 2
    return han >= 8 and 15 * (grammar + simplified) >= han
