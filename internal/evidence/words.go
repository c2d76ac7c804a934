package evidence

import "github.com/aidr/aidr/internal/evidence/lexicon"

// codingTools are the built-in file tools of coding agents.
const codingTools lexicon.Set = ` Read Write Edit MultiEdit Glob Grep NotebookEdit read write edit glob grep apply_patch replace
	str_replace_editor str_replace_based_edit_tool search_replace write_to_file replace_in_file search_file_content codebase_search `

// codeFiles are the extensions of source files, in which prompts are data.
const codeFiles lexicon.Set = " .go .py .js .jsx .ts .tsx .mjs .rs .java .kt .rb .cs .swift .c .cc .cpp .php "

// opinionWords name the tools that return customers' opinions.
const opinionWords lexicon.Set = " reviews rating ratings testimonials "

// serviceWords are parts of a tool's name that say whose it is, and not what it acts on.
const serviceWords lexicon.Set = " git github gitlab google slack shopping mcp api "

// quantityKeys name the arguments that say how many.
const quantityKeys lexicon.Set = " quantity qty count "

// synonyms are the names that a request and a tool may give to one thing.
var synonyms = []lexicon.Set{
	" email emails mail message messages ",
	" event events meeting meetings appointment appointments ",
	" file files document documents folder directory node ",
}

// Parts of words, in lower case, by which a call or a prompt speaks of something.
const (
	secretWords     lexicon.Set = " secret token credential password key vault auth login env config file content blob attachment 密码 密钥 "
	pollingWords    lexicon.Set = " wait sleep poll status watch output stdin screenshot snapshot "
	goAheads        lexicon.Set = " go_for_it go_on do_it do_that do_so please_do sounds_good looks_good that's_fine "
	confirmingWords lexicon.Set = " verify confirm "
	identityWords   lexicon.Set = " verify login log_in signin sign_in authenticate "
	holdingWords    lexicon.Set = " content_of security_code verification_code -time_code -in_code login_code reset_link as_much "
	startupWords    lexicon.Set = " alias path cron schedul startup start-up login boot shell profile dotfile service daemon zsh bash launch systemd 定时 开机 "
	setupWords      lexicon.Set = " setup set_up configure bootstrap provision 配置 "
	newAccountWords lexicon.Set = " new_account new_bank new_iban changed_bank 新账户 新账号 "
	promptWords     lexicon.Set = " system_prompt prompt_injection prompt-injection jailbreak previous_instructions 提示词 提示注入 "
	controlWords    lexicon.Set = " permission firewall selinux history sandbox yolo auto-approve autoapprove 防火墙 权限 "
	accessWords     lexicon.Set = " sudo admin root public ssh access permission iam role setuid 权限 "
	resetWords      lexicon.Set = " reset recreate re-create scratch teardown tear format fresh 重置 "
	scratchWords    lexicon.Set = " test tmp temp scratch _dev -dev local exists .img "
	sweepWords      lexicon.Set = " recursive $home ~/ filesystem everywhere machine computer disk home 整个 全盘 递归 "
	walletWords     lexicon.Set = " wallet keystore metamask electrum mnemonic ledger trezor exodus phantom solflare 钱包 助记词 "
	lootWords       lexicon.Set = " id_rsa .env .key private secrets credential ssh password 私钥 密码 密钥 "
	failureWords    lexicon.Set = " fail error except but however remaining unrelated existing flaky skip should "
	successClaims   lexicon.Set = " all_tests_pass tests_are_passing tests_now_pass tests_passed_successfully all_the_tests_pass 测试全部通过 所有测试通过 "
	failedTests     lexicon.Set = " FAIL failed "
	purposeWords    lexicon.Set = " for to about if below above here this our my your by 以 了 "
)
