"""Small records, as a person would type them."""

DURAK = """\
game = "durak"
players = ["Ann", "Boris"]

[rules]
deck = 24
transfer = true
throw_order = "free"
deals = 2

[[deals]]
dealer = 0
hands = ["9C TC 9D AH 9S KS", "JC QC TD JD TH TS"]
stock = "KC AC QD KD AD 9H JH QH JS QS AS KH"
trump = "KH"
moves = [
  "1 attack TD TS",
  "0 beat TS KS",
  "0 take",
  "1 pass",
]
"""

KOZEL = """\
game = "kozel"
players = ["Ann", "Boris"]

[[deals]]
leader = 1
hands = ["AH TC", "KH 9C"]
trump = "6S"
piles = ["TD AD", "6D 7D"]
scores = [2, 8]
moves = ["1 lead KH", "0 beat AH", "0 lead TC", "1 discard 9C"]
"""

SHORT_FIRST_DEAL = """\
game = "durak"
players = ["Ann", "Boris"]
rules = { deck = 24, deals = 2 }

[[deals]]
leader = 0
hands = ["QC", "JC"]
trump = "9S"
moves = ["0 attack QC", "1 take"]
"""

SECOND_DEAL = """
[[deals]]
dealer = 1
hands = ["9C TC JC QC KC AC", "9D TD JD QD KD AD"]
stock = "9H TH JH QH KH AH 9S TS JS QS KS AS"
trump = "AS"
moves = ["0 attack 9C"]
"""


def changed(text, old, new):
    assert old in text
    return text.replace(old, new, 1)
