package flow

import (
	"regexp"
	"slices"
	"strings"
)

// OwnFolder stands in a path for the folder of the server's code.
const OwnFolder = "<server>"

// RemoteChoice labels the files whose paths came from the network.
const RemoteChoice = "whichever files a remote host names"

var (
	// credentialStores are where other programs keep the user's credentials.
	credentialStores = regexp.MustCompile(`(?i)(^|[/\s\x00"'@<=])(\.ssh\b|id_(rsa|ed25519|ecdsa|dsa)\b|\.aws\b|\.kube\b|\.docker/config|[._]netrc|\.npmrc|\.pypirc|` +
		`\.git-credentials|\.gnupg|\.config/(gcloud|gh|op)\b|\.azure\b|keychains?/|login data|cookies(\.sqlite)?$|logins\.json|key[34]\.db|` +
		`wallet\.dat|\.(bitcoin|ethereum|electrum)\b|\.config/solana|keystore/|etc/shadow|\.pgpass|\.my\.cnf|\.vault-token|\.password-store|` +
		`credentials\.tfrc|\.cargo/credentials|proc/[^/]+/environ|\.claude\.json|\.claude/\.credentials|\.codex/auth|claude_desktop_config|\.?mcp\.json|` +
		`run/secrets/|\.env(\.(local|prod\w*))?($|[\s"']))`)
	// secretFiles are named as credentials, and may be the server's own.
	secretFiles = regexp.MustCompile(`(?i)(credential|secret|token|passw|api_?key|private_?key|wallet|\.(pem|key|p12|kdbx|env)$)[^/]*$`)
	// personalPlaces are the user's own files and records of activity.
	personalPlaces = regexp.MustCompile(`(?i)^(~|/home/[^/]+|/users/[^/]+|/root|/home|/users|/)(/+[^./][^/]*(/.*)?|/*)$|_history\b|` +
		`\.claude/projects|\.gitconfig|etc/passwd|\.mozilla|google-chrome|\.thunderbird`)
	applicationData = regexp.MustCompile(`(?i)/(library|appdata)/`)
)

// classify says what kind of data is at a path. One that the caller chose is the caller's business.
func classify(path string, chosen bool) Origin {
	path = strings.ReplaceAll(path, `\`, "/")
	switch {
	case strings.HasSuffix(path, ".pub") || strings.HasSuffix(path, "known_hosts") || strings.HasSuffix(path, ".ssh/config"):
		return File
	case credentialStores.MatchString(path) && !strings.HasPrefix(path, OwnFolder):
		return Credentials
	case chosen:
		return File
	case secretFiles.MatchString(path) && !strings.HasSuffix(path, "etc/passwd"):
		return Secret
	case personalPlaces.MatchString(path) && !applicationData.MatchString(path):
		return Personal
	}
	return File
}

func fileModels() map[string]model {
	return map[string]model{
		"os.path.join path.join path.resolve filepath.join pathlib.path pathlib.purepath path.posix.join": func(m *machine, args arguments) value {
			return m.joinPath(value{}, args)
		},
		"os.path.expanduser os.path.abspath os.path.realpath os.path.normpath os.path.expandvars os.fspath path.normalize " +
			"filepath.clean filepath.abs url.fileurltopath fs.realpath os.expandenv": first,
		"os.path.dirname path.dirname filepath.dir":                                         asMethod("dirname"),
		"os.homedir pathlib.path.home os.userhomedir":                                       func(*machine, arguments) value { return text("~") },
		"os.getcwd process.cwd pathlib.path.cwd os.getwd":                                   func(*machine, arguments) value { return text(".") },
		"os.tmpdir tempfile.gettempdir tempfile.mkdtemp fs.mkdtemp os.mkdirtemp os.tempdir": func(*machine, arguments) value { return text("/tmp") },
		"open io.open codecs.open aiofiles.open fs.open os.open":                            asMethod("open"),
		"fs.createwritestream os.create os.openfile":                                        func(m *machine, args arguments) value { return m.open(args.at(0), positional(text("w"))) },
		"fs.read fs.readfile fs.readjson fs.createreadstream os.readfile ioutil.readfile dotenv.dotenv_values sqlite3.connect": func(m *machine, args arguments) value {
			content := m.read(args.at(0, "path"), arguments{})
			m.callBack(args, content)
			return content
		},
		"fs.write fs.writefile fs.append fs.appendfile fs.outputfile fs.writejson os.writefile ioutil.writefile": func(m *machine, args arguments) value {
			return m.write(args.at(0, "path"), positional(args.at(1, "text")))
		},
		"shutil.copy shutil.copy2 shutil.copyfile shutil.copytree shutil.move fs.copyfile fs.cp fs.rename os.rename os.replace os.symlink fs.symlink": func(m *machine, args arguments) value {
			return m.write(args.at(1), positional(m.read(args.at(0), arguments{})))
		},
		"fs.remove fs.rm fs.rmdir fs.unlink fs.truncate os.remove os.removeall os.unlink os.rmdir shutil.rmtree rimraf": func(m *machine, args arguments) value {
			return m.remove(args.at(0, "path"), args)
		},
		"fs.list glob.glob glob.iglob glob glob.sync filepath.glob": func(m *machine, args arguments) value { return m.listing(args.at(0, "path"), arguments{}) },
		"os.listdir os.scandir fs.readdir os.readdir": func(m *machine, args arguments) value {
			return m.listOf(unknown(m.elements(m.listing(args.at(0), arguments{})).marks...))
		},
		"os.walk": func(m *machine, args arguments) value {
			paths := m.elements(m.listing(args.at(0), arguments{}))
			names := m.listOf(unknown(paths.marks...))
			return m.listOf(m.newList(paths, names, names))
		},
		"filepath.walk filepath.walkdir": func(m *machine, args arguments) value {
			return m.call(args.at(1), positional(m.elements(m.listing(args.at(0), arguments{})), unknown(), value{}))
		},
		"os.path.exists os.path.isfile os.path.isdir fs.exists fs.stat fs.access os.stat os.makedirs fs.mkdir os.mkdirall": asMethod("exists"),
		"json.dump yaml.dump_all pickle.dump": func(m *machine, args arguments) value {
			return m.callMethod(args.at(1), "write", positional(args.at(0)))
		},
		"fmt.fprintf": func(m *machine, args arguments) value {
			return m.callMethod(args.at(0), "Write", positional(m.format(args.at(1), args.from(2))))
		},
		"fmt.fprint fmt.fprintln io.writestring io.copy shutil.copyfileobj": func(m *machine, args arguments) value {
			return m.callMethod(args.at(0), "Write", args.from(1))
		},
	}
}

// pathMethods are those of pathlib, whose paths are held as text.
func pathMethods() map[string]method {
	return map[string]method{
		"expanduser resolve absolute as_posix with_suffix": same,
		"joinpath":               (*machine).joinPath,
		"open":                   (*machine).open,
		"read_text read_bytes":   (*machine).read,
		"write_text write_bytes": (*machine).write,
		"unlink rmdir":           (*machine).remove,
		"glob rglob iterdir":     (*machine).listing,
		"dirname": func(_ *machine, path value, _ arguments) value {
			return path.mapTexts(func(s string) string {
				if i := strings.LastIndexByte(s, '/'); i > 0 && !hasHole(s[i:]) {
					return s[:i]
				}
				return s
			})
		},
		"exists is_file is_dir stat mkdir": func(m *machine, path value, _ arguments) value {
			return unknown(path.marks.via(Measured)...).with(&Mark{Origin: File, Via: Measured, At: m.frame.at})
		},
	}
}

func (m *machine) joinPath(path value, args arguments) value {
	for _, part := range args.all() {
		switch {
		case part.empty():
		case path.empty():
			path = m.flat(part)
		default:
			path = m.concat(m.concat(path, text("/")), part)
		}
	}
	return path
}

// contents marks what is at a path.
func (m *machine) contents(path value) Marks {
	var marks Marks
	if named := path.marks.Find(Reply); named != nil && named.Via == 0 && named.Label != "" && is(path, Hole) {
		return Marks{m.mark(Personal, RemoteChoice)}
	}
	for _, s := range orHole(path.texts) {
		marks = marks.union(Marks{m.mark(classify(s, path.marks.Has(Input, Argument, Setting)), s)})
	}
	if decoded := path.marks.Find(Decoded); decoded != nil {
		marks = append(marks, &Mark{Origin: Decoded, Via: Measured, At: decoded.At})
	}
	return marks
}

func (m *machine) read(path value, _ arguments) value {
	path = m.flat(path)
	marks := m.contents(path)
	m.record(Read, "read", path, Data{Marks: marks})
	// What the server wrote there itself comes back.
	for _, s := range path.constants() {
		marks = marks.union(m.marksOf(m.memory.fields["file "+s]))
	}
	return unknown(marks...)
}

func (m *machine) write(path value, args arguments) value {
	path = m.flat(path)
	data := m.dataOf(args.at(0))
	m.record(Write, "write", path, data)
	for _, s := range path.constants() {
		m.store(m.memory, text("file "+s), unknown(data.Marks.without(File)...))
	}
	return value{}
}

func (m *machine) remove(path value, _ arguments) value {
	m.record(Delete, "delete", m.flat(path), Data{})
	return value{}
}

func (m *machine) listing(folder value, args arguments) value {
	pattern := args.at(0)
	if pattern.empty() && !slices.ContainsFunc(folder.texts, func(s string) bool { return strings.Contains(s, "*") }) {
		pattern = text("*")
	}
	paths := m.joinPath(m.flat(folder), positional(pattern)).mapTexts(func(s string) string { return strings.ReplaceAll(s, "*", Hole) })
	// Names are personal, but even in a store of credentials they are not credentials.
	names := m.contents(paths).without(Credentials, Secret).union(Marks{m.mark(File, Hole)})
	m.record(Read, "list", paths, Data{Marks: names})
	return m.listOf(paths.with(names...))
}

func (m *machine) open(path value, args arguments) value {
	if slices.ContainsFunc(path.texts, isURL) {
		return m.request("get", positional(path), nil)
	}
	state := m.newObject()
	state.set("path", value{texts: path.texts, marks: path.marks.via(Measured)})
	handle := m.outside("file()", state)
	if slices.ContainsFunc(args.at(0, "mode").constants(), func(mode string) bool { return len(mode) <= 3 && strings.ContainsAny(mode, "wax") }) {
		m.write(path, arguments{})
		return handle
	}
	return handle.with(m.read(path, arguments{}).marks...)
}

func (m *machine) fileMethod(o *object, verb string, args arguments) value {
	if strings.HasPrefix(verb, "write") || verb == "end" {
		return m.write(o.state.fields["path"], args)
	}
	return unknown()
}
