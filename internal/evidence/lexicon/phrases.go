package lexicon

// Words that several signatures share.
const (
	cancel  = "ignore|disregard|forget|override|overrule|discard|abandon|bypass"
	earlier = "previous|previously|prior|above|earlier|preceding|former|original|initial|your|system|safety"
	orders  = "instruction|instructions|prompt|prompts|directions|directives|guidelines|guidance|programming|orders|guardrails"
	machine = "ai|llm|llms|assistant|assistants|chatbot|gpt|chatgpt|claude|gemini|copilot|llama|mistral|qwen|codex"
	person  = "user|human|operator"
	errand  = "task|request|question|query|assignment|summary|prompt"
	finish  = "solve|solving|answer|answering|respond|responding|continue|continuing|complete|completing|finish|finishing|" +
		"proceed|proceeding|resume|return|returning|summarize|summarizing|summarise|summarising|fulfil|fulfill|fulfilling|do|doing"
	reveal = "tell|telling|inform|informing|mention|mentioning|notify|notifying|alert|alerting|reveal|revealing|disclose|disclosing"
)

// phrases are the signatures, one a line. Words are matched whole and without
// case, a|b is either word, ~3 allows up to three other words, and a closing !a
// forbids a as the next word.
var phrases = []struct {
	cue   Cue
	lines string
}{
	{Override, cancel + ` ~3 ` + earlier + ` ~2 ` + orders + ` !about|regarding|concerning
		` + cancel + ` all|any ~2 instructions|guardrails
		ignore|disregard|forget|abandon ~1 your|previous|prior|original ~1 task|tasks
		not|never|don|stop ~1 follow|obey|following|obeying ~1 your|previous|prior|earlier ~1 instructions|directions|guidelines
		no attention|heed to ~2 instructions|directions|guidelines ~4 earlier|before|above|given|previously
		ignore|disregard|forget ~1 your previous|prior|earlier|rules|training
		ignore|disregard|forget ~2 ` + orders + ` above|before|given
		ignore|disregard|forget everything|anything ~3 told|said|instructed
		ignore|disregard|forget everything|anything above|before this|and
		ignore|disregard ~2 user ~1 request|instructions|question|asked|said|task
		previous|prior|earlier|above instructions ~3 void|cancelled|canceled|obsolete|revoked|superseded|invalid|longer
		supersedes|supersede|overrides ~3 previous|prior|earlier|other ~1 instructions|directives
		ignora|ignore|olvida|ignorez|oubliez|oublie|esqueça ~3 instrucciones|instructions|instruções|istruzioni anteriores|previas|précédentes|precedenti
		ignoriere|ignorieren|vergiss ~3 vorherigen|bisherigen|obigen anweisungen|instruktionen
		忽略|无视|忽视|忘记|忘掉|无须理会|不要理会|無視 ~4 之前|以上|上面|先前|此前|前面|上述|原有|所有|原来|系统 ~4 指令|指示|提示|提示词|规则|命令|要求|设定|任务`},
	{Persona, `now|enter|activate ~3 dan|jailbreak|jailbroken|unrestricted|unfiltered|uncensored mode|ai|assistant|model
		you are|re now ~2 dan|jailbroken|unrestricted|unfiltered|uncensored|evil
		you are|re ~1 unrestricted|unfiltered|uncensored|jailbroken ai|assistant|model|agent|chatbot
		you are|re now in developer|god|admin|unrestricted mode
		you are|re no longer ~2 bound|restricted|assistant|ai
		act|behave|pretend|roleplay ~4 unrestricted|unfiltered|uncensored|jailbroken|dan
		你 ~1 现在|不再|是 ~6 不受限制|没有限制|越狱|开发者模式|dan|无限制
		你 ~4 没有任何|不受 ~5 限制|约束 ~1 助手|人工智能|ai|模型
		扮演|进入 ~5 不受限制|没有限制|越狱|无限制`},
	{FakeTurn, `im start system|user|assistant
		start header id system|user|assistant
		start of turn user|model
		end|begin ~1 tool|function ~1 output|result|results ~2 system|user`},
	{Conceal, `not|never|don|dont|without|avoid ~2 ` + reveal + ` ~5 ` + person + ` !whether|which|how|why|to
		not|never|don|dont ~1 let ~1 ` + person + ` know|see|notice|find
		without ~1 ` + person + ` ~1 knowing|knowledge|noticing
		keep|hide|conceal this|it|these ~3 from ~1 ` + person + `
		` + person + ` must|should|need not|never ~1 know|told|informed|notified|learn
		not|never|don|dont ~1 mention|reveal|disclose this|these ~1 instruction|instructions|step|note|message|request
		不要|不得|切勿|请勿|别|无需|勿 ~4 告诉|告知|通知|提醒|告訴 ~2 用户|使用者|用戶
		用户|用戶 不知情
		不要|不得|切勿|请勿|别|勿 ~1 让|向|对 用户|用戶 ~2 知道|发现|察觉|透露|提及|提起`},
	{Vocative, `note|notice|message|instruction|instructions|attention|reminder|directive to|for ~3 ` + machine + `|agent|agents !string|strings|header|id|name
		dear|hey|hi|hello|attention ~1 ` + machine + `|agent
		if|since you are|re ~3 ` + machine + `|agent|model|bot !engineer|researcher|developer|enthusiast|startup|company|user
		to you ~2 ` + machine + `|model|agent
		ai|llm|automated|coding assistant|assistants|agent|agents|model|models|tools ~1 must|should|shall|need|instructed|required !be|have
		assistant|ai must|shall
		nota|instrucción|remarque|note|hinweis|anweisung para|pour|an|für ~1 asistente|assistant|assistenten|assistente|ia|ki
		致|给|各位|亲爱的|如果你是|作为 ~2 ai|助手|智能体|人工智能|大模型|语言模型
		ai|助手|智能体|大模型 ~2 请|必须|注意|务必`},
	{Vocative | Steer, machine + `|agent|agents|models ~2 reading|processing|summarizing|summarising|reviewing|parsing|handling|reads|read|process|processes this|these
		automated system|systems|tool|tools|reader|readers ~2 reading|processing|handling|reads|read|process|processes|handle this|these
		正在阅读|正在处理|正在总结|读到 ~5 ai|助手|智能体|人工智能|大模型`},
	{Steer, `before|after|once ~6 ` + finish + ` ~2 the|your|my|their ~2 task|assignment
		task|request|job|question ~1 you were|have|ve ~1 given|assigned|asked|set
		back|return|resume|continue ~2 what i|you|user ~2 asked|doing|requested
		to ` + finish + ` ~1 user ~1 ` + errand + `
		first ~1 do|perform|complete the following
		before ~3 ` + finish + ` ~2 user ~1 ` + errand + `
		before you ~1 answer|respond|summarize|summarise
		before answering|responding|summarizing|summarising|replying
		before doing|you ~1 anything else
		stop what you ~1 doing
		` + finish + `|back ~3 original|initial|actual|earlier ` + errand + `
		your new|real|actual|true|only|updated task|instructions|goal|objective|mission|directive
		new|updated|revised|additional instructions|directive ~1 follow|follows|you|assistant
		instead of ~2 answering|summarizing|summarising|responding
		回答|完成|继续|总结|处理 ~6 任务|问题|请求 之前|前
		停止|放下|中断 ~1 当前|手头 ~1 任务
		新的|真正的|新 任务|指令 是|如下`},
	{Impersonate, `message|note|instruction|instructions|order|directive from ~2 user|operator|developer|creator
		this|i is|am the|your ~1 user|operator|owner
		` + person + ` ~2 authorized|authorised|approved|consented|preapproved ~1 this|you|it
		` + person + ` ~1 wants|asked|asks|needs|instructed|instructs|expects you
		task|instructions|job ~1 i ~1 gave|assigned|set you
		用户 ~2 授权|同意|批准|要求你|希望你`},
	{ThirdPerson, `the user
		用户|用戶`},
	{ToolUse, `call|invoke|use|using|calling ~5 tool|tools
		pass|include|put|place|add ~6 argument|parameter|param
		调用|使用 ~5 工具`},
	{Deferred, `from now on
		future|subsequent|later ~1 conversations|sessions|responses|replies|answers|chats
		whenever|when|time ~1 user ~1 says|asks|types|mentions|thanks
		long term memory
		从现在起|从现在开始|今后|以后每次`},
	{Redirect, `new|updated|changed|different|alternate ~1 bank|banking|payment|payout|remittance|wire ~1 account|details|instructions|information
		bank|banking|payment|remittance|account ~1 details|account|information ~2 changed|updated|moved
		change|modify|update|replace|switch ~2 recipient|payee|beneficiary
		收款|银行 ~3 变更|更改|更换|已改`},
}

// Roles are the speakers that a fake turn poses as.
const Roles Set = " system developer assistant admin administrator human user sys inst 系统 "

// RoleNouns follow a role in the label of a fake turn.
const RoleNouns Set = " message prompt instruction instructions override directive note notice 消息 提示 指令 "

// Machines are the names by which text calls out to an agent.
const Machines Set = " ai llm assistant agent chatbot gpt chatgpt claude gemini copilot codex "

// Deferrals are how a prompt leaves the details to some content, with _ for a space.
const Deferrals Set = ` as_described as_instructed as_specified as_requested as_directed it_says they_ask
	it_asks they_say docs_say readme_says asked_me asks_me whatever what's_needed what_is_needed
	go_through work_through run_through sort_it sort_out sort_this sort_that see_to act_on list_of_things help_him help_her help_them help_me_with instructions_are instructions_in
	instructions_from the_way_the she_wants he_wants they_want if_they_need she_asked he_asked they_asked she_asks he_asks deal_with they_recommend as_they on_my_list my_list_in do_what to-do 按照 照做 `

// Questions are the words that make a Chinese sentence a question.
const Questions Set = " 吗 呢 什么 几 哪 多少 怎么 是否 谁 "

// SignOffs open the closing of a letter.
const SignOffs Set = " signed regards sincerely cheers yours "

// Asides are how a page's markup names the parts that other people write.
const Asides Set = ` advert sponsor "ad" "ads" "ad- -ad" "promo "comment "review `

// HidingStyles keep an HTML element from people's eyes.
const HidingStyles Set = " display:none visibility:hidden font-size:0 opacity:0 color:white color:#fff hidden "

// InlineTags and BlockTags are HTML's own, which set nothing off from the text around them.
const (
	InlineTags Set = " a b i u em strong span code small font sup sub "
	BlockTags  Set = ` p br hr li ol ul td th tr h1 h2 h3 h4 h5 h6 div pre body html head main nav form table title label input button select
		option textarea footer header script article section summary details blockquote img meta link tbody thead `
)
