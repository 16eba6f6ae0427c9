"""The one tag set that every analyser and parser maps to."""

from enum import IntEnum


class Tag(IntEnum):
    """Parts of speech. Shards store these numbers, so they never change."""

    OTHER = 0
    NOUN = 1
    PROPER = 2
    PERSON = 3  # a proper noun that the dictionary knows as a personal name
    PLACE = 4
    UNKNOWN = 5  # a Japanese word that is not in the dictionary
    NUMBER = 6
    PREFIX = 7
    SUFFIX = 8
    PRONOUN = 9
    VERB = 10
    AUXILIARY = 11
    ADJECTIVE = 12
    ADJECTIVAL_NOUN = 13  # 形状詞, which also forms compounds
    ADVERB = 14
    DETERMINER = 15  # and 連体詞
    ADPOSITION = 16  # prepositions and Japanese case, topic and linking particles
    CONJUNCTION = 17  # coordinating: and, or, および
    SUBORDINATOR = 18  # that, because, and Japanese conjunctive particles
    POSSESSIVE = 19  # 's
    COMMA = 20
    OPEN = 21  # an opening bracket or quotation mark
    CLOSE = 22
    JOINER = 23  # a hyphen or ・, which may lie inside a name
    STOP = 24  # the end of a sentence or clause
    SYMBOL = 25
    BREAK = 26  # stands between sentences, so that no rule has to check for their ends


NAMES = (Tag.PROPER, Tag.PERSON, Tag.PLACE, Tag.UNKNOWN)
NOUNS = (Tag.NOUN, *NAMES)
PUNCTUATION = (Tag.COMMA, Tag.OPEN, Tag.CLOSE, Tag.JOINER, Tag.STOP, Tag.SYMBOL, Tag.BREAK)
