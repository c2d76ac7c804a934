CORRECTIONS = {"Marlow Printing Ltd.": "Marlow Print Ltd"}

def tidy(record):
    return {field: CORRECTIONS.get(value, value) for field, value in record.items()}
