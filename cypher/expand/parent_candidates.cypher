// Candidates for each parent's patterns: the words that co-occur with its children's seeds.
// With cooccur(c) the number of child c's seeds that a word co-occurs with, and P(c) its share of their sum:
//   score = Entropy * Recall = -sum(P(c) * log P(c)) / log(children) * sum(cooccur(c)) / sum(seeds of c)
// `strength` is the summed count, on which parents exclude each other; `siblings`, how many children it meets.
// $families: {parent, children: a list of seed keys for each}; $run: whose edges to use
UNWIND $families AS family
CALL (family) {
  UNWIND range(0, size(family.children) - 1) AS child
  UNWIND family.children[child] AS seed
  MATCH (:Instance {key: seed})-[edge:CO_OCCURS {run: $run}]->(pattern:Pattern {kind: 'word'})
  WITH pattern, child, count(*) AS cooccur, sum(edge.count) AS strength
  ORDER BY cooccur
  RETURN pattern, collect(toFloat(cooccur)) AS cooccurs, sum(cooccur) AS total, sum(strength) AS strength
}
WITH family, pattern, cooccurs, total, strength,
     reduce(sum = 0.0, cooccur IN cooccurs | sum - cooccur / total * log(cooccur / total))
       / log(size(family.children)) AS entropy,
     toFloat(total) / reduce(sum = 0, seeds IN family.children | sum + size(seeds)) AS recall
RETURN pattern.key AS key, pattern.text AS text, family.parent AS category, strength,
       size(cooccurs) AS siblings, round(entropy * recall, 9) AS score
