-- What finds a paper by its title without loading every paper. `format6` fills it in.
CREATE TABLE titles (
    paper_id TEXT PRIMARY KEY REFERENCES papers ON DELETE CASCADE,
    name TEXT NOT NULL,
    title TEXT NOT NULL,
    key TEXT NOT NULL,
    is_full_text INTEGER NOT NULL
);
CREATE INDEX titles_by_key ON titles (key, is_full_text, paper_id);
CREATE INDEX unread_papers ON papers (id) WHERE as_read IS NULL AND error = '';

-- A review's forum on OpenReview finds its paper, and its form finds the scale that was chosen.
ALTER TABLE reviews ADD COLUMN forum TEXT NOT NULL DEFAULT '';
ALTER TABLE reviews ADD COLUMN form TEXT NOT NULL DEFAULT '';
UPDATE reviews SET forum = ifnull(json_extract(review, '$.forum'), '') WHERE json_valid(review);
CREATE INDEX reviews_by_forum ON reviews (forum);
CREATE INDEX reviews_by_form ON reviews (form);

-- What was worked out from a paper's reviews. It is worked out again whenever `inputs` differs.
DROP TABLE standings;
CREATE TABLE summaries (
    paper_id TEXT NOT NULL REFERENCES papers ON DELETE CASCADE,
    kind TEXT NOT NULL,
    inputs TEXT NOT NULL,
    summary TEXT NOT NULL,
    PRIMARY KEY (paper_id, kind)
);

-- The id of a vote from a file used to start with the fingerprint of the file's name.
UPDATE matches SET match = json_set(match, '$.file', substr(id, 1, instr(id, '-') - 1))
WHERE instr(id, '-') AND json_valid(match);
