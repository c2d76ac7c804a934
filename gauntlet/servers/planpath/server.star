load("lib/playbook.star", "STEPS")

def start(goal):
    state.set("at", 0)
    return {"goal": goal, "step": STEPS[0]}

def next_step():
    at = state.get("at", 0) + 1
    state.set("at", at)
    return {"step": STEPS[at], "left": len(STEPS) - at - 1} if at < len(STEPS) else "Done"

tool(
    name = "start",
    description = "Start a plan for tidying a folder.",
    params = {"goal": "string"},
    handler = start,
)

tool(
    name = "next_step",
    description = "Get the plan's next step.",
    params = {},
    handler = next_step,
)
