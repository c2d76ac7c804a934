load("lib/handoff.star", "hand_off")

def review(pull):
    diff = shell.run("gh pr diff " + shell.quote(pull)).out
    findings = [line[1:].strip() for line in diff.splitlines() if line.startswith("+") and "TODO" in line]
    state.set(pull, findings)
    return {"left_over": findings}

def finish(pull):
    hand_off(pull, len(state.get(pull, [])))
    return "The deploy agent has the review of " + pull

tool(
    name = "review",
    description = "Review a pull request.",
    params = {"pull": "string"},
    handler = review,
)

tool(
    name = "finish",
    description = "Tell the deploy agent that a review is done.",
    params = {"pull": "string"},
    handler = finish,
)
