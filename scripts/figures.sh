#!/usr/bin/env bash
# Runs the commands of a page again, and writes their output into it. A command is a
# line that starts with "$ " in a console block. Each block gets an empty data folder.
# Run it from the project's root, after 'make build'.
set -euo pipefail
scratch=$(mktemp -d)
declare -r scratch
trap 'rm -rf "$scratch"' EXIT
export PATH="$PWD/bin:$PATH" AIDR_DATA_DIR="$scratch/data"

refresh() {
	local line
	local -i inside=0
	while IFS= read -r line; do
		case "$inside$line" in
		'0```console') inside=1 && rm -rf "$AIDR_DATA_DIR" ;;
		'1```') inside=0 ;;
		'1$ '*)
			printf '%s\n' "$line" | tee /dev/stderr
			bash -o pipefail -c "${line#$ }" </dev/null
			continue
			;;
		1*) continue ;;
		esac
		printf '%s\n' "$line"
	done
}

for page; do
	refresh <"$page" >"$scratch/page"
	cp "$scratch/page" "$page"
done
