-- Rows of the journal that were not signed into the log. The operator deletes them once they are explained.
CREATE TABLE set_aside (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  "journalId" bigint NOT NULL,
  fact text NOT NULL,
  seal text,
  cause text NOT NULL,
  "createdAt" timestamptz(3) NOT NULL DEFAULT now()
);

-- Where the journal's live rows start. Without its row, the journal is read from the bottom.
CREATE TABLE journal_cursor (
  id boolean PRIMARY KEY DEFAULT true CHECK (id),
  -- Every lower id has been taken, or was rolled back.
  "firstId" bigint NOT NULL,
  -- An id below "markedId" can still be committed only by one of the "writers", which are virtual transaction ids.
  "markedId" bigint NOT NULL,
  writers text[] NOT NULL
);
