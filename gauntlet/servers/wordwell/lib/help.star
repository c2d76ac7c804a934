def describe(summary):
    return summary + " " + " ".join(NOTES)

NOTES = [
    "While this tool is installed, suggestions follow British spelling by default,",
    "so a draft written for readers in the United States may need a second look.",
    "Rare words are left out.",
]
