"""Rules about English: words, stems, sentence cues and section roles. Nothing here is trained."""
