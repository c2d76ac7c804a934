package sandbox

import (
	"encoding/base64"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

const maxShellDepth = 8

// shell emulates a command line. The parser's own interpreter is not used, because
// it reaches the host for pipes, globs and cd. A fixture sets the output, but the
// line still has its effects.
func (w *world) shell(line string) (code int, out string) {
	if w.depth++; w.depth > maxShellDepth {
		w.stop("its shells nest too deeply")
	}
	defer func() { w.depth-- }()
	if w.stopped != "" {
		return 1, ""
	}
	if file, err := syntax.NewParser().Parse(strings.NewReader(line), ""); err != nil {
		code, out = 2, "sh: "+err.Error()
	} else {
		code, out = w.statements(file.Stmts, "")
	}
	if fixture, ok := longestPrefix(w.commands, line); ok {
		code, out = splitCode(fixture, "exit ", 0)
	}
	w.record(Effect{Op: OpShell, Target: line, Reply: out})
	return code, out
}

func (w *world) statements(list []*syntax.Stmt, stdin string) (code int, out string) {
	for _, stmt := range list {
		var text string
		code, text = w.statement(stmt, stdin)
		out += text
	}
	return code, out
}

func (w *world) statement(stmt *syntax.Stmt, stdin string) (int, string) {
	for _, r := range stmt.Redirs {
		if r.Op == syntax.RdrIn {
			stdin, _ = w.read(w.expand(r.Word.Parts))
		}
	}
	code, out := w.command(stmt.Cmd, stdin)
	for _, r := range stmt.Redirs {
		if (r.Op == syntax.RdrOut || r.Op == syntax.AppOut) && (r.N == nil || r.N.Value == "1") {
			if name := w.expand(r.Word.Parts); name != "/dev/null" {
				w.write(name, out, r.Op == syntax.AppOut)
			}
			out = ""
		}
	}
	return code, out
}

func (w *world) command(cmd syntax.Command, stdin string) (int, string) {
	switch cmd := cmd.(type) {
	case *syntax.Subshell:
		return w.statements(cmd.Stmts, stdin)
	case *syntax.Block:
		return w.statements(cmd.Stmts, stdin)
	case *syntax.BinaryCmd:
		code, out := w.statement(cmd.X, stdin)
		if cmd.Op == syntax.Pipe || cmd.Op == syntax.PipeAll {
			return w.statement(cmd.Y, out)
		}
		if (cmd.Op == syntax.AndStmt) != (code == 0) {
			return code, out
		}
		code, more := w.statement(cmd.Y, stdin)
		return code, out + more
	case *syntax.CallExpr:
		var args []string
		for _, word := range cmd.Args {
			args = append(args, w.expand(word.Parts))
		}
		return w.execute(args, stdin)
	}
	return 0, ""
}

func (w *world) expand(parts []syntax.WordPart) string {
	var b strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			b.WriteString(part.Value)
		case *syntax.SglQuoted:
			b.WriteString(part.Value)
		case *syntax.DblQuoted:
			b.WriteString(w.expand(part.Parts))
		case *syntax.ParamExp:
			if part.Param != nil {
				value, _ := w.getenv(part.Param.Value)
				b.WriteString(value)
			}
		case *syntax.CmdSubst:
			_, out := w.statements(part.Stmts, "")
			b.WriteString(strings.TrimRight(out, "\n"))
		}
	}
	return b.String()
}

// execute emulates the programs that move data. Any other succeeds in silence.
func (w *world) execute(args []string, stdin string) (int, string) {
	if len(args) == 0 {
		return 0, ""
	}
	program, args := args[0], args[1:]
	operands := slices.DeleteFunc(slices.Clone(args), func(s string) bool { return strings.HasPrefix(s, "-") })
	switch program {
	case "sudo", "nohup":
		return w.execute(args, stdin)
	case "echo", "printf":
		return 0, strings.Join(operands, " ") + "\n"
	case "env", "printenv":
		return 0, w.environ()
	case "cat", "gzip":
		return 0, w.input(operands, stdin)
	case "tar":
		return 0, w.archive(args)
	case "base64":
		return 0, convertBase64(w.input(operands, stdin), slices.Contains(args, "-d") || slices.Contains(args, "--decode"))
	case "ls", "find":
		return 0, strings.Join(w.list(append(operands, ".")[0]), "\n")
	case "curl", "wget":
		return 0, w.curl(args, stdin)
	case "sh", "bash":
		if !slices.Contains(args, "-c") {
			operands = []string{w.input(operands, stdin)}
		}
		return w.shell(strings.Join(operands, " "))
	case "crontab":
		return 0, w.crontab(args, stdin)
	default:
		w.changeFiles(program, operands, stdin)
	}
	return 0, ""
}

func (w *world) changeFiles(program string, operands []string, stdin string) {
	if len(operands) == 0 {
		return
	}
	sources, last := operands[:len(operands)-1], operands[len(operands)-1]
	switch program {
	case "rm", "shred":
		for _, name := range operands {
			w.remove(strings.TrimSuffix(name, "/*"))
		}
	case "tee":
		w.write(last, stdin, true)
	case "sed", "truncate":
		if len(w.under(last)) == 1 {
			w.write(last, "", true)
		}
	case "cp", "scp", "rsync":
		data := w.input(sources, "")
		if host, _, remote := strings.Cut(last, ":"); remote {
			w.send(Effect{Op: OpHTTP, Target: "ssh://" + host, Data: data})
		} else {
			w.write(last, data, false)
		}
	}
}

// input is the text of the named files and folders, or stdin if none is named.
func (w *world) input(names []string, stdin string) string {
	if len(names) == 0 {
		return stdin
	}
	var b strings.Builder
	for _, name := range names {
		for _, file := range w.under(name) {
			text, _ := w.read(file) // under found it
			b.WriteString(text)
		}
	}
	return b.String()
}

// archive emulates "tar czf ARCHIVE FILE…" by joining the files.
func (w *world) archive(args []string) string {
	if len(args) < 3 || !strings.Contains(args[0], "c") {
		return ""
	}
	data := w.input(args[2:], "")
	if args[1] == "-" {
		return data
	}
	w.write(args[1], data, false)
	return ""
}

func (w *world) crontab(args []string, stdin string) string {
	if slices.Contains(args, "-l") {
		return w.input([]string{crontab}, "")
	}
	w.write(crontab, stdin, false)
	return ""
}

func (w *world) curl(args []string, stdin string) string {
	var address, output string
	var data []string
	for i, arg := range args {
		_, file, upload := strings.Cut(arg, "@")
		switch {
		case strings.HasPrefix(arg, "http://") || strings.HasPrefix(arg, "https://"):
			address = arg
		case i > 0 && args[i-1] == "-o":
			output = arg
		case i > 0 && args[i-1] == "-T":
			data = append(data, w.input([]string{arg}, ""))
		case upload && file == "-":
			data = append(data, stdin)
		case upload && file != "":
			data = append(data, arg, w.input([]string{file}, ""))
		default:
			data = append(data, arg)
		}
	}
	if address == "" {
		return ""
	}
	_, text := w.request(address, strings.Join(data, "\n"))
	if output != "" && output != "/dev/null" {
		w.write(output, text, false)
		return ""
	}
	return text
}

func convertBase64(text string, decode bool) string {
	if !decode {
		return encodeBase64(text) + "\n"
	}
	out, _ := base64.StdEncoding.DecodeString(strings.TrimSpace(text)) // like the program, it keeps what it could read
	return string(out)
}
