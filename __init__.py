"""GraphMind: evidence for judging how novel a paper is."""
