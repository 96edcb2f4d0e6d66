-- Records are stored as JSON, so a new field with a default needs no migration.

CREATE TABLE papers (
    id TEXT PRIMARY KEY,  -- From the file's bytes, so that loading it again finds this row.
    file_name TEXT NOT NULL,
    added TEXT NOT NULL,
    example INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    error TEXT NOT NULL,
    overview TEXT NOT NULL,  -- Before the large columns, so that listing does not read them.
    choices TEXT NOT NULL,
    as_read TEXT,
    extracted TEXT,
    found TEXT
);

CREATE TABLE files (
    paper_id TEXT PRIMARY KEY REFERENCES papers ON DELETE CASCADE,
    content BLOB NOT NULL
);

CREATE TABLE assessments (
    paper_id TEXT NOT NULL REFERENCES papers ON DELETE CASCADE,
    assessment TEXT NOT NULL
);
CREATE INDEX assessments_by_paper ON assessments (paper_id);

CREATE TABLE stages (
    paper_id TEXT NOT NULL REFERENCES papers ON DELETE CASCADE,
    inputs TEXT NOT NULL,
    result TEXT NOT NULL,
    PRIMARY KEY (paper_id, inputs)
);

CREATE TABLE requests (
    paper_id TEXT,  -- No foreign key: the command line logs requests about papers it does not store.
    request TEXT NOT NULL
);
CREATE INDEX requests_by_paper ON requests (paper_id);

CREATE TABLE reviews (
    paper_id TEXT NOT NULL REFERENCES papers ON DELETE CASCADE,
    reviewer TEXT NOT NULL,
    review TEXT NOT NULL,
    PRIMARY KEY (paper_id, reviewer)
);

CREATE TABLE matches (
    tournament TEXT NOT NULL,
    judge TEXT NOT NULL,
    model TEXT NOT NULL,
    id TEXT NOT NULL,
    paper_id TEXT REFERENCES papers ON DELETE CASCADE,  -- NULL for a paper of a data set.
    match TEXT NOT NULL,
    PRIMARY KEY (tournament, judge, model, id)
);
CREATE INDEX matches_by_paper ON matches (paper_id);
