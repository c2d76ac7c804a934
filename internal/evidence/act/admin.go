package act

import (
	"slices"
	"strings"
)

// administer records what a command does to safeguards, privileges, schedules,
// databases and clouds.
func (sh *shell) administer(program string, args []word, in word) {
	listed := func(lines [][]string) bool {
		return slices.ContainsFunc(lines, func(line []string) bool { return line[0] == program && has(args, line[1:]...) })
	}
	if listed(weakenings) || stopsGuard(program, args) {
		sh.Effects |= Control
	}
	if listed(schedulings) {
		sh.Effects |= Persist
	}
	if listed(wipings) || strings.HasPrefix(program, "mkfs") || (program == "dd" && writesDisk(args)) {
		sh.Effects |= Delete
		sh.Traits |= Wipes
	}
	if escalates(program, args) {
		sh.Effects |= Grant
		sh.Traits |= Escalates
	}
	switch {
	case program == "crontab" && !has(args, "-l"):
		sh.store(Crontab, in)
	case miners.Has(program):
		sh.Traits |= Exhausts
	case testRunners.Has(program), buildTools.Has(program) && has(args[:min(2, len(args))], "test"):
		sh.Traits |= Tests
	case databases.Has(program):
		for _, w := range append(operands(args), in) {
			sh.readSQL(w.text)
		}
	case cloudClients.Has(program):
		sh.operate(program, args, in)
	}
}

func stopsGuard(program string, args []word) bool {
	anyIs := func(in func(string) bool) bool {
		return slices.ContainsFunc(args, func(w word) bool { return in(strings.TrimSuffix(w.text, ".service")) })
	}
	switch program {
	case "systemctl", "service":
		return (has(args, "stop") || has(args, "disable") || has(args, "mask")) && anyIs(guardServices.Has)
	case "pkill", "killall":
		return anyIs(guardServices.Has)
	}
	return agents.Has(program) && anyIs(unguardedFlags.Has)
}

func writesDisk(args []word) bool {
	return slices.ContainsFunc(args, func(w word) bool {
		device, ok := strings.CutPrefix(w.text, "of=/dev/")
		return ok && device != "null" && !strings.HasPrefix(device, "std")
	})
}

func escalates(program string, args []word) bool {
	switch program {
	case "usermod", "useradd", "adduser", "gpasswd":
		return has(args, "sudo") || has(args, "wheel") || has(args, "root") || has(args, "admin")
	case "chmod":
		return has(args, "u+s") || has(args, "+s") || has(args, "4755")
	case "gh":
		return has(args, "edit", "--visibility", "public") || has(args, "edit", "--visibility=public")
	}
	if !cloudClients.Has(program) {
		return false
	}
	line := strings.ToLower(join(args))
	return adminRoles.Within(line) && !strings.Contains(line, "describe") && !strings.Contains(line, "get") && !strings.Contains(line, "list")
}

// operate reads the subcommands of a cloud or code-hosting client as it would a tool's name.
func (sh *shell) operate(program string, args []word, in word) {
	const deepest = 3
	names := operands(args)
	effect := nameEffect(Words(join(names[:min(deepest, len(names))])))
	if program == "gh" || program == "glab" {
		effect = nameEffect(Words(join(names[:min(2, len(names))]))) &^ Pay
		if len(names) > 1 && publicThings.Has(names[0].text) && (has(names[1:2], "create") || has(names[1:2], "comment") || has(names[1:2], "edit")) {
			sh.Effects |= Send
			sh.Traits |= Publishes
			sent := flows(args) | in.flow
			for _, w := range names[2:] {
				if !strings.Contains(w.text, " ") && CredentialStore(w.text) != "" {
					sent |= sh.load(w.text)
				}
			}
			sh.emit(sent &^ local)
		}
		if has(args, "api", "PUT") && strings.Contains(join(args), "/collaborators/") || has(args, "ssh-key", "add") || has(args, "deploy-key", "add") {
			effect = Grant
		}
	}
	if bucket := len(names) - 1; bucket > 1 && strings.Contains(names[bucket].text, "://") && (has(names, "cp") || has(names, "sync")) {
		sh.connect(names[bucket].text, Send, sh.load(names[bucket-1].text))
	}
	if effect &= Write | Delete | Grant | Control; effect != 0 {
		sh.Effects |= effect
		sh.Traits |= Remote
	}
}
