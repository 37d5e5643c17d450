-- Whether a round also scores shared testcases that another round has. Those that it has already, it keeps.
ALTER TABLE rounds ADD COLUMN reuse INTEGER NOT NULL DEFAULT 0;

-- Students who stay in a round although a later roster has moved them out of its sections.
CREATE TABLE keptParticipants (
  roundId INTEGER NOT NULL REFERENCES rounds ON DELETE CASCADE,
  userId INTEGER NOT NULL REFERENCES users,
  PRIMARY KEY (roundId, userId)
) STRICT;
