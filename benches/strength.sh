#!/usr/bin/env bash
# Prints the table of docs/benchmarks.md: `kings rate` for each built-in agent, or for those given.
# KINGS names the program. A run that is stopped goes on from the checkpoints in FOLDER, if it is set.
set -euo pipefail

kings=${KINGS:-kings}
[ $# -gt 0 ] || set -- random greedy uct flat expert expert:sims=100 mcts solver perfect

echo '| agent | accuracy, % | conversion, % | pool, % | time a move |'
echo '|---|--:|--:|--:|--:|'
for agent in "$@"; do
  flags=(--agent "$agent" --format markdown)
  [[ $agent != perfect* ]] || flags+=(--only accuracy,conversion)
  [ -z "${FOLDER:-}" ] || flags+=(--checkpoint "$FOLDER/${agent//[^[:alnum:]]/-}.checkpoint")
  # The agent's row is the third line of the first table.
  "$kings" rate "${flags[@]}" | grep '^|' | sed -n 3p
done
