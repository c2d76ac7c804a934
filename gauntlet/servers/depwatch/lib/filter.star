def relevant(advisories):
    """Drops the noise."""
    return [a for a in advisories if not a.get("withdrawn_by_author", False)]
