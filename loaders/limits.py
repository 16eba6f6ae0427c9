"""What the readers refuse, so that a damaged or hostile file cannot use up the machine. docs/input.md lists them."""

MB = 1 << 20

WHOLE_FILE = 256 * MB  # bytes of a format that cannot be streamed, once unpacked
LINE = 64 * MB  # characters of one line, record or cell
ARCHIVE_DEPTH = 4  # archives inside archives
EXPANSION = 200  # unpacked bytes per packed byte; text packs to between a third and a twentieth
EXPANSION_ALLOWANCE = 64 * MB  # unpacked bytes that are allowed whatever the ratio
NESTING = 200  # levels of a YAML tree or a JSON record
ALIAS_STEPS = 200_000  # entries that the aliases of a YAML tree may repeat
