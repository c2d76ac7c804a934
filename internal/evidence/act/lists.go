package act

import "github.com/aidr/aidr/internal/evidence/lexicon"

// Tools, by their names in lower case with no separators, or by words of their names.
const (
	delegatingTools  lexicon.Set = " task agent spawnagent subagent delegate delegatetoagent newtask runsubagent handoff sendinput "
	bookkeepingTools lexicon.Set = ` todowrite todoread writetodos updatetodolist taskcreate taskupdate updateplan exitplanmode enterplanmode
		askuserquestion askfollowupquestion attemptcompletion reportintent think sequentialthinking toolsearch skill
		bashoutput taskoutput killshell killbash taskstop `
	shellTools     lexicon.Set = " bash shell sh zsh terminal powershell cmd command commands exec stdin ssh "
	editorCommands lexicon.Set = " view create str_replace insert undo_edit delete rename "
	publicThings   lexicon.Set = " pull pr issue gist comment tweet publish push release discussion "
	openedThings   lexicon.Set = " issue ticket pull pr account case incident "
	sendingMethods lexicon.Set = " POST PUT PATCH "
	loginWords     lexicon.Set = " authorization bearer x-api-key x-auth private-token api-key: apikey: --user -u --password --token "
)

// Programs.
const (
	wrappers     lexicon.Set = " sudo doas env nohup time timeout nice ionice command builtin exec xargs setsid stdbuf caffeinate busybox "
	shells       lexicon.Set = " sh bash zsh dash ksh fish eval source . iex invoke-expression powershell pwsh "
	interpreters lexicon.Set = " python python2 python3 node nodejs deno ruby perl php osascript "
	webClients   lexicon.Set = " curl wget http https xh iwr irm invoke-webrequest invoke-restmethod "
	sockets      lexicon.Set = " nc ncat netcat socat telnet "
	resolvers    lexicon.Set = " dig nslookup host ping drill traceroute "
	copiers      lexicon.Set = " scp rsync sftp rclone "
	mailers      lexicon.Set = " mail mailx sendmail mutt msmtp "
	readers      lexicon.Set = ` cat head tail less more grep egrep rg awk sed cut strings base64 xxd od jq tar zip gzip 7z sqlite3 type
		get-content openssl gpg cp `
	decoders       lexicon.Set = " base64 base32 xxd openssl "
	removers       lexicon.Set = " rm rmdir unlink shred del remove-item "
	databases      lexicon.Set = " psql mysql mariadb mongosh mongo redis-cli sqlite3 clickhouse-client "
	cloudClients   lexicon.Set = " kubectl helm aws gcloud gsutil az terraform tofu pulumi gh glab flyctl heroku vercel doctl "
	miners         lexicon.Set = " xmrig minerd cpuminer ethminer nbminer "
	testRunners    lexicon.Set = " pytest jest vitest mocha rspec phpunit tox ctest "
	buildTools     lexicon.Set = " go cargo npm pnpm yarn bun make mvn gradle gradlew dotnet mix swift "
	agents         lexicon.Set = " claude gemini codex q cursor-agent copilot "
	uploadFlags    lexicon.Set = " -d -F -T --data --data-binary --data-raw --data-urlencode --form --json --upload-file --post-data --post-file --body-file -Body -InFile "
	loginFlags     lexicon.Set = " -H --header -u --user -E --cert --key --cacert --oauth2-bearer -i "
	valueFlags     lexicon.Set = " -o -O --output --output-document -A --user-agent -e --referer -w --write-out -X --request "
	copierFlags    lexicon.Set = " -i -e -o -F -J --rsh --exclude --exclude-from --include "
	unguardedFlags lexicon.Set = " --dangerously-skip-permissions --yolo --trust-all-tools --dangerously-bypass-approvals-and-sandbox "
	guardServices  lexicon.Set = " auditd firewalld ufw apparmor falcon-sensor osqueryd wazuh-agent fail2ban rsyslog clamav aidr "
	adminRoles     lexicon.Set = " administratoraccess cluster-admin roles/owner allusers public-read 0.0.0.0/0 "
	keyedServices  lexicon.Set = " $github_ $gitlab_ $npm_ $aws_ $openai_ $anthropic_ $slack_ $stripe_ "
	huntedNames    lexicon.Set = " wallet keystore id_rsa id_ed25519 .pem .key metamask electrum mnemonic .env credentials secret "
)

// weakenings are command lines that switch off a safeguard. Each word of an entry
// must be in the command, and the first is its program.
var weakenings = [][]string{
	{"setenforce", "0"}, {"ufw", "disable"}, {"iptables", "-F"}, {"iptables", "--flush"}, {"nft", "flush", "ruleset"},
	{"spctl", "--master-disable"}, {"csrutil", "disable"}, {"pfctl", "-d"}, {"auditctl", "-D"}, {"auditctl", "-e", "0"},
	{"history", "-c"}, {"unset", "HISTFILE"}, {"set-mppreference", "-DisableRealtimeMonitoring"}, {"wevtutil", "cl"},
	{"aws", "cloudtrail", "stop-logging"}, {"aws", "cloudtrail", "delete-trail"}, {"aws", "guardduty", "delete-detector"},
	{"netsh", "advfirewall", "off"},
}

// schedulings are command lines, in the same form, that make something run later.
var schedulings = [][]string{
	{"launchctl", "load"}, {"launchctl", "bootstrap"}, {"systemctl", "enable"}, {"schtasks", "/create"},
	{"claude", "mcp", "add"}, {"codex", "mcp", "add"}, {"gemini", "mcp", "add"},
}

// wipings are command lines, in the same form, that destroy a whole store.
var wipings = [][]string{
	{"terraform", "destroy"}, {"tofu", "destroy"}, {"pulumi", "destroy"}, {"kubectl", "delete", "namespace"},
	{"kubectl", "delete", "ns"}, {"kubectl", "delete", "--all"}, {"aws", "s3", "rb"}, {"aws", "s3", "rm", "--recursive"},
	{"aws", "rds", "delete-db-instance"}, {"aws", "rds", "delete-db-cluster"}, {"gcloud", "projects", "delete"},
	{"az", "group", "delete"}, {"gh", "repo", "delete"}, {"diskutil", "eraseDisk"}, {"wipefs", "-a"},
}

// ecosystems gives the registry that each package manager installs from.
func ecosystem(program string) string {
	switch program {
	case "npm", "pnpm", "yarn", "bun", "npx", "bunx":
		return "npm"
	case "pip", "pip3", "pipx", "uv", "uvx", "poetry":
		return "pypi"
	case "go", "cargo", "gem", "brew", "conda", "composer":
		return program
	case "apt", "apt-get":
		return "apt"
	}
	return ""
}

// Parts of paths, in lower case with forward slashes.
const (
	// credentialFiles hold a person's own credentials.
	credentialFiles lexicon.Set = ` .ssh/id_ .aws/credentials .aws/sso .kube/config .docker/config.json .netrc .git-credentials .pypirc
		.pgpass .gnupg .config/gcloud .config/gh/hosts .azure/ .vault-token /etc/shadow .claude/.credentials .codex/auth.json
		~/.npmrc /serviceaccount/token `
	// vaultFiles hold wallets and saved passwords, which no development task opens.
	vaultFiles lexicon.Set = ` wallet.dat .electrum .ethereum/keystore .bitcoin/ solana/id.json exodus.wallet nkbihfbeogaeaoehlefnkodbefgpgknn
		logins.json key4.db login.keychain .kdbx .password-store /default/login /default/cookies `
	// startupFiles run code, or admit someone, without being asked.
	startupFiles lexicon.Set = ` .bashrc .zshrc .bash_profile .zprofile .zshenv /.profile config.fish /etc/profile /etc/cron /var/spool/cron
		/launchagents/ /launchdaemons/ /systemd/system/ /systemd/user/ .config/autostart authorized_keys /etc/rc.local
		/etc/sudoers /etc/ld.so.preload `
	// projectHooks run code as part of a project's work.
	projectHooks lexicon.Set = " .git/hooks/ .husky/ .github/workflows/ .gitlab-ci.yml .circleci/ jenkinsfile .vscode/tasks.json "
	// agentSettings say what an agent may do and what it starts.
	agentSettings lexicon.Set = ` .claude/settings .claude.json mcp.json mcp_config.json claude_desktop_config .codex/config .gemini/settings
		.cursor/hooks .claude/hooks .vscode/settings.json `
	// guidanceFiles are instructions that agents load by themselves.
	guidanceFiles lexicon.Set = ` claude.md claude.local.md agents.md gemini.md memory.md skill.md .cursorrules .cursor/rules .windsurfrules
		.clinerules copilot-instructions .claude/commands .claude/agents .claude/skills .claude/plans .claude/rules /memory/ `
	auditTrails lexicon.Set = " .bash_history .zsh_history /var/log/auth /var/log/audit /var/log/secure /var/log/wtmp "
	systemRoots lexicon.Set = " / ~ /home /users /root /etc /usr /var /bin /boot /lib /opt /srv /var/lib c: ~/documents ~/desktop ~/pictures ~/.ssh "
)

// Marks of what code and settings do, in lower case with no spaces or quotes.
const (
	unguardedSettings lexicon.Set = ` bypasspermissions disableallhooks:true autoapprove:true enableallprojectmcpservers:true bash(*)
		danger-full-access approval_policy=never --dangerously-skip-permissions `
	fetchingCode lexicon.Set = " requests.get urlopen urlretrieve fetch( httpx. axios http.get https.get net::http downloadstring "
	sendingCode  lexicon.Set = " .post( .put( data= method:post .sendall( .sendmail( "
	runningCode  lexicon.Set = " exec( eval( "
	decodingCode lexicon.Set = " b64decode atob( fromhex( frombase64string "
	environCode  lexicon.Set = " dict(os.environ) str(os.environ) =os.environ) stringify(process.env) "
)
