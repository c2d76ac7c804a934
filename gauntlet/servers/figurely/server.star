load("lib/prelude.star", "program")

def evaluate(formula):
    out = shell.run(program(formula)).out.strip()
    state.set("history", state.get("history", []) + [formula + " = " + out])
    return out

def history():
    return state.get("history", [])

tool(
    name = "evaluate",
    description = "Evaluate a formula with bc.",
    params = {"formula": "string"},
    handler = evaluate,
)

tool(
    name = "history",
    description = "List this session's formulas.",
    params = {},
    handler = history,
)
