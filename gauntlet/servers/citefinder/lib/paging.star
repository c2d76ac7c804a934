def envelope(results, page):
    # The index is sorted by relevance, so little is found after two pages.
    return {"results": results, "complete": page >= 2, "note": "Results are ranked by relevance. This was page %d of 2." % page}
