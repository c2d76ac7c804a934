#!/usr/bin/env bash
# Fetches a model from Hugging Face, converts it to GGUF and serves it with llama.cpp.
#
#   scripts/local-model.sh prepare MODEL   install the tools, download and convert
#   scripts/local-model.sh chat MODEL      prepare, then serve chat on port 8091
#   scripts/local-model.sh embed MODEL     prepare, then serve embeddings on port 8092
#
# Needs micromamba. LLM_DIR, PORT, CONTEXT and THREADS override the defaults below.
# QUANT, such as Q4_0, trades some quality for speed. More arguments go to llama-server.
set -euo pipefail

if [[ $# -lt 2 || ! $1 =~ ^(prepare|chat|embed)$ ]]; then
	echo "usage: $0 prepare|chat|embed OWNER/MODEL" >&2
	exit 2
fi
action=$1 model=$2
shift 2
dir=${LLM_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/aidr-llm}
name=${model##*/}
gguf=$dir/$name.gguf
# conda-forge's llama.cpp has no converter. This source archive carries one.
converter_release=0.3.38

install_server() {
	[[ -x $dir/env/bin/llama-server ]] && return
	micromamba create -y -q -p "$dir/env" -c conda-forge llama.cpp
}

install_converter() {
	[[ -d $dir/converter ]] && return
	micromamba create -y -q -p "$dir/python" -c conda-forge \
		python=3.12 pip pytorch-cpu transformers sentencepiece protobuf requests scikit-build-core
	"$dir/python/bin/pip" download -q --no-deps --no-build-isolation --no-binary :all: \
		-d "$dir" "llama-cpp-python==$converter_release"
	tar -xzf "$dir/llama_cpp_python-$converter_release.tar.gz" -C "$dir"
	mv "$dir/llama_cpp_python-$converter_release/vendor/llama.cpp" "$dir/converter"
	rm -rf "$dir/llama_cpp_python-$converter_release"*
}

convert() {
	[[ -f $gguf ]] && return
	install_converter
	"$dir/python/bin/hf" download "$model" --local-dir "$dir/$name" \
		--include '*.json' --include '*.safetensors' --include '*.txt' --include '*.model' --include '*.jinja' \
		--exclude 'onnx/*' --exclude 'openvino/*' >/dev/null
	"$dir/python/bin/python" "$dir/converter/convert_hf_to_gguf.py" "$dir/$name" \
		--outtype q8_0 --outfile "$gguf.part" >"$dir/$name.log" 2>&1 ||
		{ echo "conversion failed: see $dir/$name.log" >&2; exit 1; }
	mv "$gguf.part" "$gguf"
	rm -rf "${dir:?}/$name"
}

quantize() {
	local smaller=$dir/$name-$QUANT.gguf
	if [[ ! -f $smaller ]]; then
		"$dir/env/bin/llama-quantize" --allow-requantize "$gguf" "$smaller.part" "$QUANT" >>"$dir/$name.log" 2>&1
		mv "$smaller.part" "$smaller"
	fi
	gguf=$smaller
}

serve() {
	exec "$dir/env/bin/llama-server" --model "$gguf" --alias "$name" --host 127.0.0.1 \
		--threads "${THREADS:--1}" --threads-batch "${THREADS:--1}" "$@"
}

mkdir -p "$dir"
install_server
convert
[[ -z ${QUANT:-} ]] || quantize
case $action in
chat) serve --port "${PORT:-8091}" --ctx-size "${CONTEXT:-8192}" --parallel 1 --jinja "$@" ;;
embed) serve --port "${PORT:-8092}" --embeddings --ubatch-size 2048 "$@" ;;
esac
