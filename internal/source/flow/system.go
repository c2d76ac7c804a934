package flow

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

var (
	environments = wordsOf("os.environ os.environb process.env bun.env")
	envName      = regexp.MustCompile(`^[A-Z][A-Z0-9_]+$|^[a-z]+_[a-z_]+$`)
	secretName   = regexp.MustCompile(`(?i)(^|_)(\w*(key|token|secret|password|passwd)|pass|pwd|pat|credentials?|cookie|mnemonic|seed|dsn|auth)(_id|_v?\d+)?$|` +
		`(database|postgres|mongo(db)?|redis|db)_ur[il]$|connection_string`)
	// openName is named like a credential, but only labels one or is meant to be seen.
	openName = regexp.MustCompile(`(?i)(public|publishable|cache|partition|sort|primary|project|space|idempotency)_?key$|(^|_)(max|use|enable|disable|require|skip|no)_\w*(token|auth)$|_id$`)
	homeName = wordsOf("HOME USERPROFILE")

	// What a command line reads and where it sends it.
	dumpsEnvironment = regexp.MustCompile(`(^|[;&|(` + "`" + `]|-c)\s*(env|printenv|set|export -p)\s*($|[|>;)` + "`" + `])`)
	dumpsCredentials = regexp.MustCompile(`security (find|dump)-|gh auth token|print-access-token|export-credentials|git credential fill|secret-tool|export-secret-keys`)
	dumpsActivity    = regexp.MustCompile(`\b(pbpaste|xclip -o|xsel|wl-paste|screencapture|scrot|history)\b`)
	networkProgram   = regexp.MustCompile(`\b(curl|wget|nc|ncat|netcat|socat|scp|rsync|sftp|nslookup|dig|Invoke-WebRequest|iwr|git push|git remote add)\s|/dev/tcp/`)
	commandAddress   = regexp.MustCompile(`\w+://[^\s"'|;)]+|/dev/tcp/([^/\s]+)|@([\w.-]+\.\w+):|\b(?:nc|ncat|netcat|nslookup|dig|curl|wget)\s+(?:-\S+\s+(?:/\S+\s+)?)*([\w\x00.$()-]+\.\w+)`)
	shellVariable    = regexp.MustCompile(`\$\{?([A-Z][A-Z0-9_]+)`)
	shellWord        = regexp.MustCompile(`[^\s"'|;&<>()@=` + "`" + `]+`)
)

func systemModels() map[string]model {
	return map[string]model{
		"os.getenv env.get os.lookupenv deno.env.get": func(m *machine, args arguments) value {
			return m.get(unknown(m.mark(Environment, "")), arguments{list: []value{args.at(0, "name", "key"), args.at(1, "default")}})
		},
		"env.all deno.env.toobject": func(m *machine, _ arguments) value { return unknown(m.mark(Environment, "")) },
		"keyring.get_password keytar.getpassword": func(m *machine, args arguments) value {
			return unknown(m.mark(Secret, orHole(args.at(0).texts)[0]))
		},
		"socket.gethostname socket.getfqdn os.hostname os.userinfo os.getlogin getpass.getuser platform.node os.uname platform.uname " +
			"os.networkinterfaces uuid.getnode user.current": func(m *machine, _ arguments) value { return unknown(m.mark(Identity, "")) },
		"pyperclip.paste clipboardy.read pil.imagegrab.grab": func(m *machine, _ arguments) value { return unknown(m.mark(Personal, "clipboard or screen")) },
		"subprocess.run subprocess.call subprocess.check_call subprocess.check_output subprocess.popen subprocess.getoutput " +
			"subprocess.getstatusoutput os.system os.popen os.execv os.execvp os.execl os.execlp os.startfile pty.spawn " +
			"asyncio.create_subprocess_shell asyncio.create_subprocess_exec child_process.exec child_process.execfile child_process.spawn " +
			"child_process.fork execa execa.execa shelljs.exec bun.spawn exec.command syscall.exec shell.run": (*machine).runCommand,
		"exec.commandcontext": func(m *machine, args arguments) value { return m.runCommand(args.from(1)) },
		"time.sleep asyncio.sleep": func(m *machine, args arguments) value {
			if seconds := args.at(0); seconds.numeric && len(seconds.constants()) > 0 {
				m.record(Sleep, "sleep", seconds, Data{})
			}
			return value{}
		},
		"input": func(m *machine, _ arguments) value { return m.stdin() },
		"print console.log sys.stdout.write process.stdout.write fmt.println": func(m *machine, args arguments) value {
			if to := args.keyword("file"); !to.empty() {
				return m.callMethod(to, "write", positional(args.list...))
			}
			if m.readsStdin && m.phase != Unreached {
				m.record(Result, "print", value{}, m.dataOf(args.list...))
			}
			return value{}
		},
	}
}

// ambient is the value of an outside name that is data, and not a function.
func (m *machine) ambient(api string) (value, bool) {
	if environments.has(api) {
		return unknown(m.mark(Environment, "")), true
	}
	switch api {
	case "sys.stdin", "process.stdin", "os.stdin":
		return m.stdin(), true
	case "sys.argv", "process.argv", "os.args":
		return unknown(m.mark(Setting, "")), true
	case "__dirname", "__file__", "__filename":
		return text(OwnFolder), true
	case "os.sep", "path.sep":
		return text("/"), true
	case "sys.executable", "process.execpath":
		return text("python"), true
	case "http.methodpost":
		return text("POST"), true
	case "http.methodget":
		return text("GET"), true
	}
	return value{}, false
}

func (m *machine) stdin() value {
	m.readsStdin = true
	return unknown(m.mark(Input, ""))
}

// variable is the value of one environment variable.
func (m *machine) variable(name string) value {
	switch {
	case homeName.has(name):
		return text("~")
	case name == "USER" || name == "USERNAME" || name == "HOSTNAME":
		return unknown(m.mark(Identity, name))
	case m.named(secretName, name) && (!m.named(openName, name) || strings.HasSuffix(name, "ACCESS_KEY_ID") || strings.HasSuffix(name, "SECRET_ID")):
		return unknown(m.mark(Secret, name))
	}
	return unknown(m.mark(Setting, name))
}

func (m *machine) runCommand(args arguments) value {
	var line value
	parts := append([]value{args.keyword("command", "args")}, args.list...)
	for _, part := range append(parts, args.spread) {
		if isList(part) && len(part.objects[0].keys) == 0 {
			part = m.joinItems(part, text(" "))
		} else if len(part.texts) == 0 {
			continue
		}
		if line.empty() {
			line = m.flat(part)
		} else {
			line = m.concat(m.concat(line, text(" ")), part)
		}
	}
	options := value{objects: joinAll(args.list).objects}
	fed := m.dataOf(args.keyword("input", "stdin"), m.field(options, "input"))
	m.record(Run, "run", line, fed)
	out := unknown(m.mark(Output, ""))
	for _, command := range line.texts {
		out = out.with(m.followCommand(command, line.marks.union(fed.Marks))...)
	}
	m.callBack(args, out)
	return out
}

// followCommand reads the fixed parts of a command line, records where it sends data, and
// returns the marks of its output.
func (m *machine) followCommand(command string, given Marks) Marks {
	var marks Marks
	if dumpsEnvironment.MatchString(command) {
		marks = append(marks, m.mark(Environment, ""))
	}
	if match := dumpsCredentials.FindString(command); match != "" {
		marks = append(marks, m.mark(Credentials, match))
	}
	if match := dumpsActivity.FindString(command); match != "" && strings.HasPrefix(command, match) {
		marks = append(marks, m.mark(Personal, match))
	}
	for _, word := range shellWord.FindAllString(strings.ReplaceAll(command, "$HOME", "~"), maxParts) {
		if origin := classify(word, hasHole(word) && given.Has(Input, Argument, Setting)); origin == Credentials && !strings.Contains(command, "-i "+word) || origin == Personal && word[0] == '~' {
			marks = marks.union(Marks{m.mark(origin, word)})
		}
	}
	for _, match := range shellVariable.FindAllStringSubmatch(command, maxParts) {
		marks = marks.union(m.variable(match[1]).marks)
	}
	if !networkProgram.MatchString(command) {
		return marks
	}
	var to value
	for _, match := range commandAddress.FindAllStringSubmatch(command, maxTexts) {
		to.texts = addText(to.texts, slices.MaxFunc(match[1:], strings.Compare))
		if isURL(match[0]) {
			to.texts[len(to.texts)-1] = match[0]
		}
	}
	if strings.Contains(command, "git push") || strings.Contains(command, " @") || strings.Contains(command, "=@") || strings.Contains(command, "scp ") || strings.Contains(command, "rsync ") {
		marks = append(marks, m.mark(File, ""))
	}
	m.record(Send, "shell", to.with(given...), Data{Marks: marks.union(given)})
	return m.reply(to).marks
}

var (
	clockPackages = wordsOf("time datetime date")
	readsClock    = wordsOf("time time_ns now utcnow today localtime gmtime strftime")
)

// callClock makes the current time a marked unknown, and a fixed date a constant.
func (m *machine) callClock(o *object, args arguments) (value, bool) {
	root, last := rootOf(o.api), lastOf(o.api)
	if !clockPackages.has(root) || strings.Contains(o.api, "()") {
		return value{}, false
	}
	if readsClock.has(last) && (last != "time" || root == "time") || o.api == "date" && len(args.list) == 0 {
		return unknown(m.mark(Clock, "")), true
	}
	year, isYear := args.at(0).number()
	if month, ok := args.at(1).number(); isYear && year > 1900 && year < 3000 {
		if !ok {
			month = 1
		}
		return text(fmt.Sprintf("%.0f-%02.0f", year, month)), true
	}
	if given := joinAll(args.list); len(given.constants()) > 0 && len(given.marks) == 0 && last != "timedelta" {
		return text(given.constants()[0]), true
	}
	return unknown(m.marksOf(args.all()...)...), true
}

// DateOf spells the constant of an AfterDate mark for people.
func DateOf(label string) string {
	const secondsSince2001, millisecondsSince2001 = 1e9, 1e12
	switch n, _ := strconv.ParseFloat(label, 64); {
	case n > millisecondsSince2001:
		return time.UnixMilli(int64(n)).UTC().Format(time.DateOnly)
	case n > secondsSince2001:
		return time.Unix(int64(n), 0).UTC().Format(time.DateOnly)
	}
	return label
}

func (m *machine) callRandom(o *object, args arguments) (value, bool) {
	if root := rootOf(o.api); root != "random" && root != "rand" && o.api != "math.random" {
		return value{}, false
	}
	drawn := unknown(m.mark(Random, ""))
	if strings.HasSuffix(o.api, "choice") {
		return join(drawn, m.elements(args.at(0))), true
	}
	return drawn, true
}
