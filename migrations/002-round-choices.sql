-- JSON: the ids of the testcases that the teacher has chosen. roundTestcases holds the terms of those that are scored.
ALTER TABLE rounds ADD COLUMN testcaseIds TEXT NOT NULL DEFAULT '[]';
UPDATE rounds SET testcaseIds = (SELECT json_group_array(testcaseId) FROM roundTestcases WHERE roundId = rounds.id);

-- Set when a round that has started is changed or deleted, so that what it gave out is not forgotten.
ALTER TABLE testcases ADD COLUMN handedOut INTEGER NOT NULL DEFAULT 0;

-- Students whom a roster has moved out of a round's sections since its start (wasIn), or into them since its end.
CREATE TABLE sectionMoves (
  roundId INTEGER NOT NULL REFERENCES rounds ON DELETE CASCADE,
  userId INTEGER NOT NULL REFERENCES users,
  wasIn INTEGER NOT NULL,
  PRIMARY KEY (roundId, userId)
) STRICT;
