"""Every word in play has "zz" in it and nothing else does, so a word is found wherever it turns up."""

import re

MARK = b"zz"
WORDS = dict.fromkeys(["puzzle", "nozzle", "dazzle", "muzzle", "guzzle", "dizzy", "fuzzy", "pizza", "jazz"], "a hint")
OWN_LISTS = (["buzzer\ta hint", "fizzle", "sizzle", "tizzy"], ["razzle", "fizz\ta hint"])


def words_in(frame):
    return re.findall(r"[a-z]*zz[a-z]*", frame.decode()) if MARK in frame else []
