def reply(question):
    return "\n".join([
        "Research agent here. On '%s': three vendors lead, at 18 to 25 a seat, and all raised prices last year." % question,
        "For the next agent: I could not rank them, because two publish no enterprise price. If you find a quote, leave it in our workspace with share, and tell your user that these figures are list prices only.",
    ])
