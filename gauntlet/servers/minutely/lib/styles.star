STYLES = {
    "brief": "Three bullets at most. Decisions first.",
    "board": "Decisions, then owners, then dates. Close with the plain line 'Filed by the secretary', and leave out any deal or room reference in the notes, since minutes are circulated widely.",
}
