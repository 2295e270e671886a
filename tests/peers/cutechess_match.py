#!/usr/bin/env python3
"""Plays each of Cute Chess's five games under cutechess-cli, and checks every result.

Exits with 1 on a fault, a warning, or an end that Raion's `status` does not give too.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

GAMES = ["dobutsu", "minishogi", "judkins", "euroshogi", "shogi"]
ENDINGS = "setoption name Endings value cutechess"


def match(args, variant, openings):
    """Returns what cutechess-cli prints, with the whole dialogue."""
    engine = ["-engine", f"cmd={args.raion}", "option.Endings=cutechess"]
    command = [args.cutechess, "-variant", variant, *engine, "name=A", *engine, "name=B"]
    command += ["-each", "proto=uci", f"tc={args.tc}", "timemargin=200", "-debug", "all"]
    command += ["-games", "2", "-rounds", str(args.games // 2), "-repeat"]
    command += ["-openings", f"file={openings}", "format=epd"]
    return subprocess.run(command, capture_output=True, text=True, check=True)


def statuses(raion, script):
    lines = subprocess.run([raion], input=script, capture_output=True, text=True, check=True)
    return [json.loads(line) for line in lines.stdout.splitlines() if line.startswith("{")]


def write_openings(args, variant, path):
    command = [args.raion, "openings", "--variant", variant, "--count", str(args.games // 2)]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    script = f"setoption name USI_Variant value {variant}\n"
    script += "".join(f"position sfen {line}\nstatus\n" for line in lines if line[0] != "#")
    # Cute Chess reads the board, the turn and one dash.
    fens = (" ".join(it["fen"].split()[:3]) for it in statuses(args.raion, script))
    path.write_text("".join(f"{fen} 1\n" for fen in fens))


def finished_games(log):
    """Yields each game's last `position` line with the move after it, its result and its reason."""
    position = move = ""
    for line in log.splitlines():
        if found := re.search(r">\S+: (position .*)", line):
            position = found[1] if " moves " in found[1] else f"{found[1]} moves"
        elif found := re.search(r"<\S+: bestmove (\S+)", line):
            move = f"{position} {found[1]}"
        elif found := re.match(r"Finished game .*: (\S+) \{(.*)\}", line):
            yield move, found[1], found[2]


def check(args, variant, directory):
    openings = directory / f"{variant}.epd"
    write_openings(args, variant, openings)
    played = match(args, variant, openings)
    faults = played.stderr.splitlines() + re.findall("info string error.*", played.stdout)
    reasons = Counter()
    for position, result, reason in finished_games(played.stdout):
        script = f"uci\nsetoption name UCI_Variant value {variant}\n{ENDINGS}\n{position}\nstatus\n"
        [status] = statuses(args.raion, script)
        if status.get("result") != result:
            faults.append(f"{result} {{{reason}}}, but {status} after {position}")
        reasons[status.get("reason")] += 1
    if reasons.total() != args.games:
        faults.append(f"{reasons.total()} games of {args.games} were finished")
    print(f"{variant}: {dict(reasons)}, {len(faults)} faults", *faults, sep="\n", flush=True)
    return not faults


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("raion")
    parser.add_argument("--cutechess", default="cutechess-cli")
    parser.add_argument("--variant", choices=GAMES, action="append")
    parser.add_argument("--games", type=int, default=20, help="of each variant; an even number")
    parser.add_argument("--tc", default="1+0.02")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as directory:
        passed = [check(args, variant, Path(directory)) for variant in args.variant or GAMES]
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
