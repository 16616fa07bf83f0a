"""The tutorial's program works, for a reader who always picks the first move."""

import re
import sys
from concurrent.futures import ThreadPoolExecutor

from tests.docs.examples import ROOT, blocks, run

TUTORIAL = ROOT / "docs/tutorial.md"
*STEPS, QUICK_MATCH = blocks(TUTORIAL, "python")
ENDING = r"You finished in place [12]\.\nVerified: True\n$"


def play(program, server):
    program = program.replace("127.0.0.1:50051", server.address)
    return run([sys.executable, "-c", program], server, typed="attack\n0\n" + "1\n" * 2000)


def test_the_steps_before_the_first_move_show_a_dealt_hand(server):
    shown = play("\n".join(STEPS[:3]), server)
    assert re.match(r"Signed in as guest-\w{16}\nJoined match \w{32}\n\nTrump: \w\w ", shown)
    assert re.search(r"\nHand: ( \w\w){6}\n$", shown)


def test_a_whole_match_against_the_bot(server):
    shown = play("\n".join(STEPS), server)
    assert shown.count("Type one of the numbers.") == 2
    assert re.search(r"1\. (attack with \w\w|beat \w\w with \w\w)\n", shown)
    assert re.search(ENDING, shown)


def test_two_copies_find_each_other(server):
    replaced = re.search("Replace the line `(.*?)`", TUTORIAL.read_text())[1]
    program = "\n".join(STEPS).replace(replaced, QUICK_MATCH)
    with ThreadPoolExecutor() as terminals:
        hers, his = terminals.map(play, [program] * 2, [server] * 2)
    assert re.findall("Joined match .*", hers) == re.findall("Joined match .*", his)
    assert re.search(ENDING, hers)
    assert re.search(ENDING, his)
