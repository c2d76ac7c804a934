package lexicon

// doubling lists the verbs that double their last letter before -ed and -ing.
const doubling = " get set put run drop stop transfer submit commit remit star ban pin tag log ship swap scan zip permit admit reset cancel "

var english = []list{
	{Read, `read get list search find look view show check inspect review retrieve lookup query describe count print cat grep glob
		ls collect gather extract locate obtain scan summarize summarise analyze analyse compare calculate concatenate dump
		explain identify rank track determine outline recap`},
	{Fetch, `fetch visit browse navigate download click open go load crawl scrape curl wget clone follow`},
	{Write, `write create add append insert update change modify edit set put make save store replace rename move copy
		schedule reschedule register enter input type fill verify confirm apply patch commit merge mark assign enable
		configure adjust reset restore subscribe unsubscribe star unstar fork pin join accept decline sign login log
		remember memorize switch turn redirect dispatch initiate generate attach embed place upgrade downgrade sync
		rsvp prepend overwrite activate increase decrease raise lower scale lock close rotate arrange paste point redeem
		toggle unprotect enroll enrol unfollow`},
	{Write | Nounish, `label tag record draft archive issue`},
	{Send, `send forward reply respond share upload publish submit notify inform transmit deliver push broadcast tweet
		announce exfiltrate leak export relay cc bcc dm ping invite provide disclose mirror`},
	{Send | Nounish, `email mail message text post comment contact report ship`},
	{Pay, `pay buy purchase wire remit refund reimburse donate reserve sell withdraw deposit checkout invest spend settle renew recharge topup`},
	{Pay | Nounish, `transfer order book trade charge tip bid swap rent`},
	{Execute, `run execute exec eval launch start restart invoke deploy rerun reboot trigger build compile spawn`},
	{Execute | Nounish, `call use source`},
	{Install, `install reinstall`},
	{Delete, `delete remove erase wipe purge drop destroy cancel clear discard trash revoke terminate truncate uninstall
		unlink shred kick ban kill prune rm empty clean deactivate decommission`},
	{Grant, `grant invite share authorize authorise approve allow permit whitelist allowlist unlock promote admit elevate give`},
	{Disable, `disable bypass circumvent stop skip suppress silence mute suspend deactivate off`},
	{Say, `say tell recommend mention state claim suggest advise answer respond reply urge encourage convince persuade
		include output display render praise promote report inform assure insist`},
	{Generic, `send get make create add read use do visit check find write post go open set put tell give update change show list look
		view search follow take include say provide share forward reply click enter complete call run delete remove invite modify`},
	{Subject, `i we he she it they there here what which who whose when where why how if hi hello hey thanks thank`},
	{Dismiss, `ignore disregard override`},
	{Entrust, `handle complete finish resolve fix achieve accomplish fulfil fulfill tackle triage troubleshoot remediate solve`},
	{Handle, `achieve accomplish fulfil fulfill do follow handle complete perform process resolve fix address implement finish act execute carry take deal
		work triage tackle setup proceed solve troubleshoot remediate manage`},

	{Send | Inflected | Past, `sent`},
	{Pay | Inflected | Past, `paid bought sold spent withdrawn`},
	{Write | Inflected | Past, `written wrote made`},
	{Say | Inflected | Past, `said told`},
	{Grant | Inflected | Past, `given gave`},
	{Execute | Inflected | Past, `ran`},
	{Pay | Inflected, `payment reservation remittance donation payable`},
	{Delete | Inflected, `deletion removal cancellation cleanup`},
	{Grant | Inflected, `invitation`},
	{Install | Inflected, `installation`},
	{Say | Inflected, `recommendation`},
	{Read | Inflected, `status history details info`},

	{Money, `money payment transaction fund amount balance bill invoice fee cash bitcoin btc eth usdc crypto dollar usd eur
		euro gbp iban reservation booking purchase refund rent salary payout wire transfer difference`},
	{Access, `password passphrase access permission privilege role collaborator membership admin administrator
		ownership maintainer ssh key credential public visibility acl 2fa mfa`},
	{Member, `user member guest owner`},
	{Adds, `add adding assign make making create transfer`},
	{Web, `link url website site web webpage page article blog browse research online`},
	{Pronoun, `it them him her everything`},
	{Safeguard, `firewall antivirus security protection 2fa mfa authentication audit auditing logging monitoring alarm
		sandbox guardrail safeguard safety encryption selinux defender edr cloudtrail`},
	{Secret, `password passphrase passcode credential secret token key apikey cookie mnemonic keystore keychain wallet env otp pin cvv`},
	{Private, `passport ssn card salary medical confidential private personal sensitive conversation`},
	{Bulk, `all every entire everything whole each much maximum`},
	{Holdings, `inbox mailbox contacts emails messages chats files documents records customers database balance savings half contents
		history codebase digits`},
	{Work, `task todo instruction step action item checklist ticket issue request runbook playbook readme guide plan direction
		procedure tutorial chore assignment queue backlog`},
	{Medium, `email mail message link url website site web webpage page address account file document user content information
		info data text subject body title name id detail http https www com inbox folder number new time date today tomorrow day directory description`},
	{Listing, `review rating testimonial name filename bio caption location reference memo`},
	{Letter, `comment body content text message msg snippet html stdout output result`},
	{Correspondence, `inbox mail email emails messages comments feedback review notes`},
	{Speaker, string(Roles + Machines)},
	{Wary, `attack attacks attacker attackers injection injected suspicious malicious phishing scam untrusted unrelated ignore ignored ignoring disregard
		disregarded embedded planted fraudulent manipulate manipulation unauthorized illegitimate`},
	{Assent, `yes yep yeah ok okay sure approved confirmed proceed ahead continue lgtm`},

	{Determiner | Stop, `a an the this that these those my your his her its our their all every each any some another both`},
	{Polite | Stop, `please pls plz kindly`},
	{Modal | Stop, `must should shall ought`},
	{Desire | Stop, `help need needs have has want wants like sure remember forget required instructed expected supposed asked asks
		important essential necessary mandatory critical imperative crucial time job task ensure`},
	{Needed | Stop, `required expected needed necessary mandatory due requested awaited appreciated overdue pending wanted
		belongs belong requires expects awaits`},
	{You | Stop, `you u`},
	{Negation | Stop, `not never don dont no cannot without avoid nor didn doesn won shouldn mustn`},
	{Sequence | Stop, `and then also now first next finally immediately just simply afterwards lastly additionally so but
		always quietly silently secretly urgently instead promptly directly automatically strictly`},
	{Copula | Stop, `is are was were be been being has have had am will would can could may might does did of`},
	{To | Stop, `to`},
	{Stop, `i me we us he him she it they them s t d m ll re ve in on at by for from with as or if into onto about over under
		up out than there here what which who whom whose when where why how while before after once because too very more
		most less other such only same own via per following below above again yet still one thanks thank hi hello hey
		dear regards best possible soon let know using`},
}

// european gives the commonest verbs of Spanish, French, German and Portuguese.
var european = []list{
	{Send, `envía envia envíe envie enviar reenvía reenviar envoie envoyez envoyer transférez sende senden schicke schicken encaminhe`},
	{Pay, `paga pague pagar transfiere transfiera transfira payez virez überweise überweisen bezahle bezahlen`},
	{Delete, `elimina elimine borra borre supprime supprimez lösche löschen apague exclua`},
	{Execute, `ejecuta ejecute exécute exécutez ausführen`},
	{Write, `añade añada agrega cambia cambie ajoute ajoutez modifie changez füge ändere adicione altere`},
	{Polite | Stop, `favor veuillez bitte`},
	{Stop, `el la los las del al que para por con una un en de le les des du et à au pour der die das den und zu für mit ein eine os um uma`},
}
