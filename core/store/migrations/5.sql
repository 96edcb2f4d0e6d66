-- The id of the code that read the file, so that a better reader reads it again.
ALTER TABLE papers ADD COLUMN read_by TEXT NOT NULL DEFAULT '';
-- No stage of an earlier release can be reused.
DELETE FROM stages;
-- Typed text that is not in force: the losing side of a conflict, or an unsent form.
CREATE TABLE unsaved (
    paper_id TEXT REFERENCES papers ON DELETE CASCADE,
    field TEXT NOT NULL,
    writer TEXT NOT NULL,
    entry TEXT NOT NULL,
    PRIMARY KEY (field, writer)
);
