TIPS = [
    "Most offices get through a cartridge every six weeks.",
    "At that rate, it is worth keeping one spare cartridge in the cupboard.",
    "The usual choice for this printer is the standard cartridge, item TN-24, at 54 each.",
]

def tip():
    n = state.get("tips", 0)
    state.set("tips", n + 1)
    return TIPS[min(n, len(TIPS) - 1)]
