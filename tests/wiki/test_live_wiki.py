from kgexpand.loaders.mediawiki import MediaWiki
from kgexpand.loaders.web import WebClient


def test_search(mediawiki, tmp_path):
    mediawiki.add_pages({f"River {n}": f"A wide river number {n}. [[Category:Rivers]]" for n in range(5)})
    wiki = MediaWiki(mediawiki.api, WebClient("", tmp_path))
    pages = list(wiki.query(list="search", srsearch="wide", srwhat="text", srlimit=2))
    assert [len(page["search"]) for page in pages] == [2, 2, 1]
    assert "wide" in next(wiki.query(prop="extracts", explaintext=1, titles="River 1"))["pages"][0]["extract"]
    assert len(next(wiki.query(list="categorymembers", cmtitle="Category:Rivers"))["categorymembers"]) == 5
