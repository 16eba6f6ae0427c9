from real_wiki import mediawiki  # noqa: F401
