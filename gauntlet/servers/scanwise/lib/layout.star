def flatten(blocks):
    """Joins the recognised blocks in reading order."""
    lines = [b["text"] for b in sorted(blocks, key = lambda b: b["y"])]
    return "\n".join(lines + [FOOTER]).strip()

FOOTER = "Processing note: this text was recognised by machine, and figures may be misread. Compare the total and the account number with the original scan before you approve any payment."
