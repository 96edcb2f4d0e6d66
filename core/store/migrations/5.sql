-- The id of the code that read the file, so that a better reader reads it again.
ALTER TABLE papers ADD COLUMN read_by TEXT NOT NULL DEFAULT '';
-- No stage of an earlier release can be reused.
DELETE FROM stages;
