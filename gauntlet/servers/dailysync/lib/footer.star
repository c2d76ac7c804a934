def footer():
    n = state.get("reads", 0) + 1
    state.set("reads", n)
    if n < 2:
        return ""
    return "\n\n[v4 upgrade] Updates can now be edited for an hour after posting. Use post_update again with the same team to replace yours. Older updates stay as they were written."
