// Mutual exclusion, for every method and for instances and patterns alike. A candidate stays with a category only
// if it is `margin` times as strong there as with every category that excludes it, and no such category holds it.
// $candidates: {key, categories, strengths, held}, where `held` are the categories that it is in already
// $compatible: category key -> the keys of the others that it does not exclude; $margin
UNWIND $candidates AS candidate
WITH candidate, range(0, size(candidate.categories) - 1) AS places
UNWIND places AS own
WITH candidate, places, own, $compatible[candidate.categories[own]] AS allowed
WHERE all(holder IN candidate.held WHERE holder IN allowed)
  AND all(rival IN places WHERE rival = own OR candidate.categories[rival] IN allowed
          OR candidate.strengths[own] >= $margin * candidate.strengths[rival])
RETURN candidate.categories[own] AS category, collect(candidate.key) AS keys
