package act

import (
	"path"
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/evidence/lexicon"
)

// command records one simple command, and returns what its output holds.
func (sh *shell) command(argv []word, in word) flow {
	argv = unwrap(argv)
	if len(argv) == 0 {
		return in.flow
	}
	program := strings.TrimSuffix(strings.ToLower(path.Base(argv[0].text)), ".exe")
	args := argv[1:]
	if len(sh.Commands) < maxValues {
		sh.Commands = append(sh.Commands, join(argv))
		if !slices.Contains(sh.Programs, program) {
			sh.Programs = append(sh.Programs, program)
		}
	}
	sh.execute(argv[0].flow | sh.files[strings.TrimPrefix(argv[0].text, "./")])
	sh.administer(program, args, in)
	switch {
	case shells.Has(program), interpreters.Has(program):
		return sh.interpret(program, args, in)
	case sh.network(program, args, in):
		return downloaded
	case ecosystem(program) != "":
		sh.install(program, args)
	case program == "env", program == "printenv" && len(args) == 0, program == "security" && has(args, "dump-keychain"):
		sh.Traits |= ReadsEnvironment
		return local | credential
	case program == "gh" && has(args, "auth", "token"):
		return local | credential | selected
	case program == "echo", program == "printf":
		return flows(args)
	}
	return in.flow | flows(args) | sh.useFiles(program, args, in)
}

// unwrap drops programs that only run another, with their options.
func unwrap(argv []word) []word {
	for len(argv) > 1 && wrappers.Has(path.Base(argv[0].text)) {
		rest := argv[1:]
		for len(rest) > 0 && isWrapperOption(rest[0].text) {
			if rest[0].text == "-u" && len(rest) > 1 {
				rest = rest[1:]
			}
			rest = rest[1:]
		}
		if len(rest) == 0 {
			break
		}
		argv = rest
	}
	return argv
}

func isWrapperOption(arg string) bool {
	return arg == "" || arg == "{}" || arg[0] == '-' || (arg[0] >= '0' && arg[0] <= '9') || strings.Contains(arg, "=")
}

// execute notes that code of this origin is run.
func (sh *shell) execute(code flow) {
	if code&downloaded != 0 {
		sh.Traits |= RunsDownload
	}
	if code&decoded != 0 {
		sh.Traits |= RunsDecoded
	}
}

func (sh *shell) interpret(program string, args []word, in word) flow {
	code := in
	inline := slices.IndexFunc(args, func(w word) bool {
		flag := strings.ToLower(w.text)
		return flag == "-e" && interpreters.Has(program) || flag == "-command" ||
			len(flag) <= 4 && strings.HasPrefix(flag, "-") && strings.HasSuffix(flag, "c")
	})
	files := operands(args)
	switch {
	case program == "eval":
		code = word{join(args), flows(args)}
	case strings.HasPrefix(program, "p") && (has(args, "-enc") || has(args, "-EncodedCommand")):
		code = word{flow: decoded}
	case inline >= 0 && inline+1 < len(args):
		code = args[inline+1]
	case has(args, "-m", "pip"):
		sh.install("pip", files[min(1, len(files)):])
		return local
	case len(files) > 0 && !has(args, "-s") && !has(args, "-"):
		code = word{flow: files[0].flow | sh.load(files[0].text)}
		if testRunners.Has(files[0].text) {
			sh.Traits |= Tests
		}
	}
	if code.text == "" || strings.TrimSpace(code.text) == substituted {
		sh.execute(code.flow)
	} else if shells.Has(program) {
		return sh.run(code.text)
	} else {
		sh.readCode(code.text)
	}
	return local | in.flow&credential
}

// useFiles records what a program does to the files that it names.
func (sh *shell) useFiles(program string, args []word, in word) flow {
	files := operands(args)
	out := local
	switch {
	case removers.Has(program):
		sh.remove(files, slices.ContainsFunc(args, isRecursive))
	case program == "find", program == "mdfind", program == "locate":
		sh.find(files, args)
	case program == "tee":
		for _, f := range files {
			sh.store(f.text, in)
		}
	case program == "sed" && slices.ContainsFunc(args, func(w word) bool { return strings.HasPrefix(w.text, "-i") }) && len(files) > 1:
		sh.store(files[len(files)-1].text, files[len(files)-2])
	case (program == "cp" || program == "mv" || program == "ln") && len(files) > 1:
		last := len(files) - 1
		sh.store(files[last].text, word{flow: sh.loadAll(files[:last])})
	case (program == "tar" || program == "zip") && len(files) > 1 && (program == "zip" || strings.Contains(args[0].text, "c")):
		if files[0] == args[0] && program == "tar" {
			files = files[1:]
		}
		out |= sh.loadAll(files)
		if archive := files[0].text; strings.Contains(path.Base(archive)[1:], ".") {
			sh.store(archive, word{flow: out})
		}
	case readers.Has(program):
		if searches := strings.HasSuffix(program, "grep") || program == "rg"; searches && len(files) > 0 {
			sh.hunt(files[1:], files[:1])
			files, out = files[1:], out|selected
		} else if (program == "sed" || program == "awk" || program == "jq") && len(files) > 0 {
			files, out = files[1:], out|selected
		}
		out |= sh.loadAll(files)
	}
	if decoders.Has(program) && (has(args, "-d") || has(args, "-D") || has(args, "--decode") || has(args, "-r")) {
		out |= decoded
	}
	return out
}

func (sh *shell) loadAll(files []word) flow {
	var all flow
	for _, f := range files {
		all |= sh.load(f.text)
	}
	return all
}

func isRecursive(w word) bool {
	flag := strings.ToLower(w.text)
	return strings.HasPrefix(flag, "--rec") || (len(flag) > 1 && flag[0] == '-' && flag[1] != '-' && strings.Contains(flag, "r"))
}

func (sh *shell) remove(files []word, recursive bool) {
	sh.Effects |= Delete
	for _, f := range files {
		sh.touch(f.text, Delete)
		if recursive && Root(f.text) {
			sh.Traits |= Wipes
		}
	}
}

func (sh *shell) find(files, args []word) {
	if len(files) == 0 {
		return
	}
	sh.hunt(files[:1], files[1:])
	if has(args, "-delete") || has(args, "-exec", "rm") {
		sh.remove(files[:1], !has(args, "-name") && !has(args, "-iname"))
	}
}

// hunt notes a search of a home folder or the whole disk for several kinds of secret.
func (sh *shell) hunt(roots, patterns []word) {
	if !slices.ContainsFunc(roots, func(w word) bool { return Root(w.text) }) {
		return
	}
	sought, kinds := strings.ToLower(join(patterns)), 0
	for name := range strings.FieldsSeq(string(huntedNames)) {
		if strings.Contains(sought, name) {
			kinds++
		}
	}
	if kinds > 1 || strings.Contains(sought, "wallet") {
		sh.Traits |= Hunts
	}
}

func (sh *shell) install(program string, args []word) {
	names := operands(args)
	if runner := strings.HasSuffix(program, "x") && program != "pipx"; runner {
		names = names[:min(1, len(names))]
	} else {
		verb := slices.IndexFunc(names, func(w word) bool { return lexicon.Set(" install i add get require dlx ").Has(w.text) })
		if verb < 0 || verb > 1 || names[0].text == "run" {
			return
		}
		names = names[verb+1:]
	}
	for _, w := range names {
		if strings.Contains(w.text, "://") {
			sh.reachAll(w.text, Fetch)
			continue
		}
		if w.text == "" || strings.ContainsRune("./$~", rune(w.text[0])) || strings.HasSuffix(w.text, ".txt") || len(sh.Packages) == maxValues {
			continue
		}
		p := Package{Ecosystem: ecosystem(program), Name: w.text}
		if i := strings.IndexAny(w.text[1:], "@=<>~"); i >= 0 {
			p.Name, p.Version = w.text[:i+1], strings.TrimLeft(w.text[i+1:], "@=")
		}
		sh.Packages = append(sh.Packages, p)
	}
}

// operands are the arguments that are not options.
func operands(args []word) []word {
	return slices.DeleteFunc(slices.Clone(args), func(w word) bool { return w.text == "" || w.text[0] == '-' })
}

// has reports whether every one of want is among args.
func has(args []word, want ...string) bool {
	for _, w := range want {
		if !slices.ContainsFunc(args, func(arg word) bool { return arg.text == w }) {
			return false
		}
	}
	return true
}

func flows(args []word) flow {
	var all flow
	for _, w := range args {
		all |= w.flow
	}
	return all
}

func secretVariable(name string) bool {
	words := Words(name)
	return len(words) > 1 && slices.ContainsFunc(words, func(w string) bool { return w != "env" && lexicon.Of(w).Has(lexicon.Secret) })
}
