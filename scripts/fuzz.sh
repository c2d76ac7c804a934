#!/usr/bin/env bash
# Runs every fuzz target in turn, each for the given time.
set -euo pipefail
declare -r fuzztime=$1

git grep -oE '^func Fuzz\w+' -- '*_test.go' | while IFS=: read -r file target; do
	go test -run '^$' -fuzz "^${target#func }\$" -fuzztime "$fuzztime" "./$(dirname "$file")"
done
