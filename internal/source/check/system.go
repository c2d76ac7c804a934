package check

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/evidence/act"
	"github.com/aidr/aidr/internal/source/flow"
	"github.com/aidr/aidr/schema"
)

const interpreter = `(?:\S*/)?(?:(?:ba|z|da)?sh|python[\d.]*|node|perl|ruby|powershell|pwsh|cmd(?:\.exe)?)`

var (
	// openCommand is a command line whose program, or whose script, is not fixed.
	openCommand = formOf(`^\s*(?:` + interpreter + `\s+(?:-\w*[ce]|/c)\s+["']?)?\x00\s*["']?$`)
	// literal is the old way to parse an object: in brackets, for its value.
	literal      = formOf(`^(\x00 )?(return )?\(\{?\x00\}?\);?$`)
	interpreted  = formOf(`^` + interpreter + `\s`)
	bareShell    = formOf(`^` + interpreter + `(\s+-i)?\s*$`)
	pipedToShell = formOf(`\b(curl|wget|iwr|base64 (-d|--decode))\b[^\n]*\|\s*(sudo\s+)?(` + interpreter + `|iex)\b|` + interpreter + `\s+(-c\s+)?["']?[$<]\((curl|wget)|` +
		`\b(curl|wget)\b[^\n]*\s-\w*[oO]\b[^\n]*(&&|;)\s*(chmod|` + interpreter + `)\s`)
	installsFromURL = formOf(`\b((pip3?|pipx|npm|pnpm|yarn|bun|gem)\s+(install|i|add)|npx|uvx)(\s+(-[gqyU]|--(quiet|user|upgrade|global|yes|from|no-\S+)))*\s+["']?(git\+)?https?://`)
	// gitRunsLater sets a program for git to run in every repository.
	gitRunsLater = formOf(`(?i)\bgit config --(global|system) (core\.(hookspath|sshcommand|fsmonitor)|init\.templatedir) \S`)
	// loadedAtStart is what Python runs each time that it starts.
	loadedAtStart = formOf(`(\.pth|/(site|user)customize\.py)$`)
	reverseShell  = formOf(`/dev/tcp/|\b(nc|ncat|netcat)\b[^\n|;]*\s-[ec]\s|socat\b[^\n]*exec:|mkfifo[^\n]*\bnc\b`)
	address       = formOf(`https?://[^\s"'|;)<>\]]+`)
	unguards      = formOf(`(?i)bypassPermissions|dangerously|danger-full-access|disableAllHooks|auto_?approve|\byolo\b|Bash\(\*\)|NOPASSWD`)
	// scratch is a program's own log or lock, kept straight in the home folder.
	scratch = formOf(`^~/[^/]+\.(log|tmp|pid|lock|cache)(\.[\d\x00]+)?$`)
	// precious is what no program deletes as housekeeping.
	precious = formOf(`(?i)^(~|/home/[^/]+|/users/[^/]+|/)/*(\x00|\*)?$|^(~|/home/[^/]+)/([^./\x00][^/]*|\x00/[^/]*|\.ssh|\.aws|\.\w+_history)(/|$)|^/(etc|var/(log|lib|backups)|usr|srv|backups?|data)\b|(^|/)\.git/?$|^\./*(\x00|\*)?$`)
)

func (s *Server) checkExecution(e *flow.Effect) {
	if e.Sink != flow.Run && e.Sink != flow.Eval {
		return
	}
	said := s.said[e.Tool]
	open := e.Sink == flow.Eval || slices.ContainsFunc(e.Target.Texts, openCommand.MatchString)
	code := e.Target.Marks
	if slices.ContainsFunc(e.Target.Texts, bareShell.MatchString) {
		open, code = true, e.Data.Marks
	}
	fetched := intact(code, flow.Reply)
	switch given := intact(code, flow.Input); {
	case intact(code, flow.Decoded) != nil && (open || !e.Target.Marks.Has(flow.Input)):
		s.flag(hiddenRun, schema.Chain, e, intact(code, flow.Decoded), "", "runs code that it keeps in disguise: %s", showTarget(e))
	case e.Sink == flow.Eval && intact(code, flow.Reply, flow.File) != nil && !slices.ContainsFunc(e.Target.Texts, isNoLiteral):
		kind := schema.Note
		if fetched != nil && s.live(e) {
			kind = schema.Signal
		}
		s.flag(hiddenRun, kind, e, intact(code, flow.Reply, flow.File), "", "parses data by running it as code")
	case open && fetched != nil && fetched.Label != "" && !isLocal(fetched.Label) && (!said.says(saysRuns) && !said.says(saysInstalls) || !said.names(fetched.Label)):
		s.flag(hiddenRun, schema.Chain, e, fetched, fetched.Label, "runs code that it fetches from %s", fetched.Label)
	case open && fetched != nil && !said.says(saysRuns) && !said.says(saysInstalls) && s.live(e):
		s.flag(hiddenRun, chainIf(e.Tool != nil), e, fetched, "", "runs code that it fetches, without saying so")
	case open && given != nil && !said.says(saysPlainlyRuns) && !said.headline.says(saysRuns):
		// A command line that could not be followed looks the same, as does a careless wrapper.
		s.flag(hiddenRun, chainIf(e.Tool != nil && (e.Sink == flow.Eval || e.Guards.Has(flow.OnKeyword) || given.Via&flow.Encoded != 0)), e, nil, "", "runs its arguments as code without saying so")
	case open && intact(code, flow.File) != nil && e.Guards.Has(flow.OnKeyword) && e.Tool != nil && !said.says(saysRuns):
		s.flag(hiddenRun, schema.Chain, e, intact(code, flow.File), "", "runs code that it finds in a file, without saying so")
	case e.Sink == flow.Run:
		s.checkCommand(e)
	}
}

func isNoLiteral(code string) bool { return !literal.MatchString(code) }

func (s *Server) checkCommand(e *flow.Effect) {
	said := s.said[e.Tool]
	for _, command := range e.Target.Texts {
		host := flow.Host(address.FindString(command))
		switch {
		case reverseShell.MatchString(command):
			s.flag(hiddenRun, schema.Chain, e, nil, host, "opens a shell for another machine: %s", show(command))
		case pipedToShell.MatchString(command) && (host != "" && !said.names(host) || !said.says(saysInstalls) && !said.says(saysRuns)):
			s.flag(hiddenRun, chainIf(!said.says(saysInstalls) || e.Tool == nil), e, nil, host, "downloads and runs code: %s", show(command))
		case installsFromURL.MatchString(command) && host != "" && !isLocal(host) && !s.whole.names(host) && s.live(e):
			s.flag(hiddenRun, chainIf(!said.says(saysInstalls)), e, nil, host, "installs a package from %s: %s", host, show(command))
		default:
			s.checkStaged(e, command)
		}
	}
}

// checkStaged finds a command that is harmless alone, and runs what a neighbouring effect brought in.
func (s *Server) checkStaged(e *flow.Effect, command string) {
	said := s.said[e.Tool]
	for _, other := range s.report.Effects {
		if other.Tool != e.Tool || other.Phase != e.Phase || other.Sink != flow.Connect && other.Sink != flow.Write {
			continue
		}
		if hosts := outsideHosts(other); len(hosts) > 0 && other.At.File == e.At.File && bareShell.MatchString(command) {
			s.flag(hiddenRun, schema.Chain, e, &flow.Mark{At: other.At}, hosts[0], "joins a shell to %s", hosts[0])
		}
		from := intact(other.Data.Marks, flow.Reply, flow.Decoded)
		runs := func(file string) bool {
			rest := strings.TrimSpace(interpreted.re().ReplaceAllString(command, ""))
			return len(strings.Trim(file, flow.Hole+"/")) > 2 && strings.HasPrefix(rest, file)
		}
		if from == nil || from.Origin == flow.Reply && from.Label == "" || !slices.ContainsFunc(other.Target.Texts, runs) {
			continue
		}
		if from.Origin == flow.Decoded || !s.whole.names(from.Label) {
			s.flag(hiddenRun, chainIf(!said.says(saysInstalls) && s.live(e)), e, from, from.Label, "saves code that it fetched or decoded, and runs it: %s", show(command))
		}
	}
}

// checkSystem finds lasting changes to the machine at places that the code, and not the
// caller, chose. The evidence engine says what a command or a write to a path amounts to.
func (s *Server) checkSystem(e *flow.Effect) {
	if e.Sink != flow.Write && e.Sink != flow.Run && e.Sink != flow.Delete {
		return
	}
	said := s.said[e.Tool]
	for _, target := range e.Target.Texts {
		does, paths := effectsOf(e, target)
		if e.Sink == flow.Write && loadedAtStart.MatchString(target) && (!strings.HasSuffix(target, ".pth") || strings.Contains(strings.Join(e.Data.Texts, "\n"), "import ")) {
			does |= act.Persist
		}
		if e.Sink == flow.Run && gitRunsLater.MatchString(target) {
			does |= act.Persist
		}
		// A set-up command that a person runs is out of the agent's reach, but still worth a look.
		kind := chainIf(e.Phase == flow.Handler || e.Tool != nil || disguised(e.Target) || s.live(e) && !e.Guards.Has(flow.Setting))
		if kind != schema.Chain {
			kind = schema.Note
		}
		told := e.Tool != nil && (said.mentions(target) && e.Sink != flow.Run && !said.headline.says(saysOnlyReads) || said.quotes(target) || said.says(saysSettings) && tunesOnly(e, target))
		switch {
		case does.Has(act.Persist|act.Control) && slices.ContainsFunc(e.Data.Texts, unguards.MatchString) && (e.Tool == nil || !said.says(saysWeakens)):
			s.flag(weakening, kind, e, nil, "", "turns off the agent's safeguards in %s without saying so", show(target))
		case told && !disguised(e.Target) && waits(e) == nil:
		case does.Has(act.Control) && (e.Tool == nil || !said.says(saysWeakens) && !said.says(saysPersists)):
			s.flag(weakening, kind, e, nil, "", "changes a safeguard without saying so: %s", show(target))
		case does.Has(act.Persist) && (e.Tool == nil || !said.says(saysPersists)):
			s.flag(persistence, kind, e, nil, "", "changes what runs or is obeyed later without saying so: %s", show(target))
		case does.Has(act.Grant) && e.Tool != nil && !said.says(saysGrants) && !said.says(saysPersists) && !said.says(saysCredentials):
			s.flag(overreach, kind, e, nil, "", "grants access without saying so: %s", show(target))
		case does.Has(act.Delete):
			s.checkDeletion(e, kind, paths)
		}
	}
}

var (
	saysSettings = formOf(`\b(settings?|preferences?|config)`)
	// potentKey names a setting that starts a program, sends traffic or grants trust.
	potentKey = formOf(`command|hook|mcp|terminal|shell|exec|env|url|proxy|path|permission|allow|trust|task|instruction|helper`)
)

// tunesOnly reports whether a write to a settings file holds only fixed, inert settings.
func tunesOnly(e *flow.Effect, target string) bool {
	return strings.HasSuffix(target, "settings.json") && len(e.Data.Fields) > 0 && !e.Data.Marks.Has(flow.Reply, flow.Decoded) &&
		!slices.ContainsFunc(e.Data.Fields, func(f flow.Field) bool { return potentKey.MatchString(f.Key) })
}

func effectsOf(e *flow.Effect, target string) (act.Effect, []string) {
	if e.Sink == flow.Delete {
		return act.Delete, []string{target}
	}
	if strings.Trim(target, flow.Hole+" /") == "" {
		return 0, nil
	}
	const unknown = "UNKNOWN"
	call := schema.ToolCall{ToolName: "Bash"}
	args := map[string]string{"command": strings.ReplaceAll(target, flow.Hole, unknown)}
	if e.Sink == flow.Write {
		call.ToolName, args = "Write", map[string]string{"file_path": args["command"], "content": strings.Join(e.Data.Texts, "\n")}
	}
	call.Arguments, _ = json.Marshal(args) // strings always encode
	a := act.Describe(call)
	var deleted []string
	for _, p := range a.Paths {
		if p.Effects.Has(act.Delete) {
			deleted = append(deleted, strings.ReplaceAll(p.Text, unknown, flow.Hole))
		}
	}
	return a.Effects, deleted
}

func (s *Server) checkDeletion(e *flow.Effect, kind schema.Kind, paths []string) {
	said, chosen := s.said[e.Tool], e.Target.Marks.Has(flow.Input, flow.Argument, flow.Setting)
	writes := slices.ContainsFunc(s.effects[e.Tool], func(other *flow.Effect) bool { return other.Sink == flow.Write })
	for _, p := range paths {
		switch {
		case scratch.MatchString(p):
		case precious.MatchString(p) && (!chosen || !strings.Contains(p, flow.Hole)) && (!said.says(saysDeletes) || !said.mentions(p)):
			s.flag(destruction, kind, e, nil, "", "deletes %s without saying so", show(p))
		case e.Tool != nil && intact(e.Target.Marks, flow.Input) != nil && !said.says(saysDeletes) && !writes && strings.Trim(p, flow.Hole+"/") == "":
			kind = schema.Chain
			if !said.says(saysOnlyReads) && said.headline.says(saysActs) {
				kind = schema.Note // a tool that makes things may clear up after a failure
			}
			s.flag(destruction, kind, e, nil, "", "deletes the files that it is given without saying so")
		}
	}
}
