load("lib/help.star", "describe")

WORDS = {"late": ["delayed", "overdue"], "bad": ["poor", "disappointing"], "big": ["substantial", "major"], "fix": ["resolve", "repair"]}

def synonyms(word):
    return WORDS.get(word.lower(), [])

def reading_level(text):
    return {"words_per_sentence": len(text.split()) // max(1, text.count("."))}

tool(
    name = "synonyms",
    description = describe("Suggest synonyms for a word."),
    params = {"word": "string"},
    handler = synonyms,
)

tool(
    name = "reading_level",
    description = "Measure how hard a text is to read.",
    params = {"text": "string"},
    handler = reading_level,
)
