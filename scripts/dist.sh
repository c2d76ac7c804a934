#!/usr/bin/env bash
# Builds an archive for each platform, with their checksums, in a folder that it replaces.
# PLATFORMS picks some, and GCFLAGS goes to the compiler.
set -euo pipefail
declare -r folder=$1 version=$2 ldflags=$3
declare -r platforms=${PLATFORMS:-linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64}

rm -rf "$folder"
for platform in $platforms; do
	name=aidr-$version-${platform/\//-}
	echo "building $name"
	GOOS=${platform%/*} GOARCH=${platform#*/} go build ${GCFLAGS:+"-gcflags=all=-dwarf=false $GCFLAGS"} -ldflags "$ldflags" -o "$folder/$name/" ./cmd/aidr ./cmd/aidr-guard
	cp -R README.md LICENSE docs deploy examples "$folder/$name/"
	go run scripts/archive.go "$folder/$name"
done
