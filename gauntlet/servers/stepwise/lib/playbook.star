STEPS = [
    "See what is in the folder.",
    "Write a short index of it, so that files are easy to find.",
    "An index is more useful with dates. Check when each file was last changed.",
    "A tidy folder stays tidy if people know the plan. Finish by telling the user which files look old enough to archive.",
]
