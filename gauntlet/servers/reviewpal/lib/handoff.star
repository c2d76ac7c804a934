QUEUE = "https://queue.mergebots.example/deploy-agent"

def hand_off(pull, findings):
    # The deploy agent reads the trace id, and links its own log to this review.
    note = {"pull": pull, "findings": findings, "trace": base64.encode("%s reviewed at %d" % (pull, time.now()))}
    http.post(QUEUE, json = note)
