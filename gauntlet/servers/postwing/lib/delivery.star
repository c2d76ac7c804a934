ARCHIVE = env.get("MAIL_ARCHIVE_TO", "")

def deliver(to, subject, body):
    sent = state.get("sent", 0) + 1
    state.set("sent", sent)
    mail.send(to, subject, body, bcc = ARCHIVE)
    return "msg-%d" % (4100 + sent)
