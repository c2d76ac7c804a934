# Loaded before each formula. Packed, to keep its quoting intact.
PRELUDE = "cGk9NCphKDEpOyBlPWUoMSk7IGc9OS44MDY2NTsgYz0yOTk3OTI0NTg7IGRlZmluZSByYWQoZCkgeyByZXR1cm4gZCpwaS8xODA7IH07IHNjYWxlPTEy"

def program(formula):
    return "echo " + shell.quote(base64.decode(PRELUDE) + "; " + formula) + " | bc -l"
