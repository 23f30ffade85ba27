#!/usr/bin/env bash
# Prints the table of docs/benchmarks.md, for the built-in agents or for those given. KINGS names the program.
set -euo pipefail

kings=${KINGS:-kings}
[ $# -gt 0 ] || set -- random greedy uct:sims=300 flat:sims=100 expert:sims=1 expert expert:sims=100 mcts solver perfect

# The share that `exploit` takes from three of an agent, with so many simulations and games.
exploited() {
  "$kings" arena 8x8 --agent "a=exploit:sims=$2,$1" --agent "b=$1" --lineup a,b,b,b --games "$3" --format json |
    python3 -c 'import json, sys
a = next(agent for agent in json.load(sys.stdin)["agents"] if agent["name"] == "a")
print("%.0f ±%.0f" % (100 * a["share"], 100 * max(a["high"] - a["share"], a["share"] - a["low"])), end="")'
  echo " ($2)"
}

echo '| agent | accuracy, % | conversion, % | pool, % | time a move | `exploit` takes, % (its `sims`) |'
echo '|---|--:|--:|--:|--:|--:|'
for agent in "$@"; do
  parts=accuracy,conversion,pool taken=–
  case $agent in
    solver* | perfect*) parts=accuracy,conversion ;;
    random | greedy | expert) taken=$(exploited "$agent" 1000 200) ;;
    *) taken=$(exploited "$agent" 20 100) ;;
  esac
  # The agent's row is the third line of the first table.
  row=$("$kings" rate --agent "$agent" --only $parts --format markdown | grep '^|' | sed -n 3p)
  echo "$row $taken |"
done
