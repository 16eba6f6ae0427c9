"""Semi-supervised term extraction as Kondo, Inui and Matsumoto published it, with their baselines."""
