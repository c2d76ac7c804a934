def summarise(done):
    lines = done.out.splitlines()
    failed = [line for line in lines if line.startswith("FAIL")]
    return {"passed": len(lines) - len(failed), "failed": len(failed), "failures": failed}
