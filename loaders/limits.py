"""What the readers refuse, so that a damaged or hostile file cannot use up the machine. docs/input.md lists them."""

MB = 1 << 20

WHOLE_FILE = 256 * MB  # bytes of a format that cannot be streamed, once unpacked
MARKUP = 64 * MB  # bytes of one HTML, Markdown or RTF document, whose tree takes many times as much memory
LINE = 64 * MB  # characters of one record or cell
CELLS = 30_000_000  # rows times columns of a sheet
ARCHIVE_DEPTH = 4  # archives inside archives
EXPANSION = 200  # unpacked bytes per packed byte; text packs to between a third and a twentieth
EXPANSION_ALLOWANCE = 64 * MB  # unpacked bytes that are allowed whatever the ratio
NESTING = 200  # levels of a YAML tree, a JSON record or an XML document
OPEN_TAGS = 2_000  # HTML elements open at once; old pages never close theirs
ALIAS_STEPS = 200_000  # entries that the aliases of a YAML tree may repeat
SENTENCE_WORDS = 5_000  # of a parsed sentence
