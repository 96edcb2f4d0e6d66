def gather_evidence():
    pass
