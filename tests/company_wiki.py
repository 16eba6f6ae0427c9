"""A small Japanese wiki about companies, and text that mentions those and others."""

from itertools import product

STATED = {
    "日本の銀行": ["横浜銀行", "千葉銀行", "静岡銀行", "京都銀行", "広島銀行", "福岡銀行"],
    "日本の自動車メーカー": ["マツダ", "スズキ", "ホンダ", "ダイハツ", "いすゞ", "トヨタ"],
    "日本の出版社": ["講談社", "集英社", "小学館", "新潮社", "角川書店", "岩波書店"],
}
UNSTATED = {
    "日本の銀行": ["群馬銀行", "滋賀銀行", "伊予銀行"],
    "日本の自動車メーカー": ["スバル", "ニッサン", "ヤマハ"],
    "日本の出版社": ["光文社", "白水社", "筑摩書房"],
}
SENTENCES = {
    "日本の銀行": ["{}が金利を引き上げた。", "{}に預金する。", "{}から融資を受けた。", "{}の頭取が交代した。"],
    "日本の自動車メーカー": [
        "{}が新型車を発売した。",
        "{}の工場を見学する。",
        "{}がリコールを届け出た。",
        "{}の車に乗る。",
    ],
    "日本の出版社": ["{}から小説を刊行した。", "{}が雑誌を創刊した。", "{}の編集者に会う。", "{}で文庫化された。"],
}
GROUPING = "日本の企業 (業種別)"

PAGES = {
    f"Category:{GROUPING}": "[[Category:日本の企業]]",
    "Category:日本の企業": "[[Category:日本の経済]]",
    "Category:日本の実業家": "[[Category:日本の企業]]",
    "Category:点検中の銀行": "__HIDDENCAT__ [[Category:日本の銀行]]",
    "Category:みずほ銀行": "[[Category:日本の銀行]]",
    "みずほ銀行": "[[Category:みずほ銀行]] [[Category:2013年設立の企業]]",
    "渋沢栄一": "[[Category:日本の実業家]]",
    "全国銀行協会": "[[Category:日本の銀行]]",
    "日本郵政": "[[Category:日本の実業家]]",
    "浜銀": "#REDIRECT [[横浜銀行]]",
    "Template:地方銀行": "<includeonly>[[Category:日本の銀行]]</includeonly>",
    "北陸銀行": "{{地方銀行}}",
}
PAGES |= {f"Category:{category}": f"[[Category:{GROUPING}]]" for category in STATED}
PAGES |= {
    name: f"'''{name}'''は、{category}である。[[Category:{category}]]"
    for category in STATED
    for name in STATED[category]
}

TEXT = "\n".join(
    when + sentence.format(name)
    for category, sentences in SENTENCES.items()
    for when, sentence, name in product(["", "昨年、", "先月、"], sentences, STATED[category] + UNSTATED[category])
)
