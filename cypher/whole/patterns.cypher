// Copies patterns from the index, whose state is $stamp. $rows: {key, text, kind, frequency}
UNWIND $rows AS row
MERGE (pattern:Pattern {key: row.key})
SET pattern.text = row.text, pattern.kind = row.kind, pattern.frequency = row.frequency, pattern.copied = $stamp
