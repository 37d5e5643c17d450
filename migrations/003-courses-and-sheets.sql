-- Courses, stored participants, stored sheets, known inputs and scores.

-- Tables that change shape are put aside, made anew and filled. With this setting, other tables' keys keep their targets.
PRAGMA legacy_alter_table = ON;
ALTER TABLE testcases RENAME TO oldTestcases;
ALTER TABLE versions RENAME TO oldVersions;
ALTER TABLE submissions RENAME TO oldSubmissions;
ALTER TABLE outputs RENAME TO oldOutputs;
ALTER TABLE quotas RENAME TO oldQuotas;
ALTER TABLE standings RENAME TO oldStandings;
PRAGMA legacy_alter_table = OFF;

-- ## The new tables

-- Set while nobody but its owner has vouched for an account.
ALTER TABLE users ADD COLUMN selfRegistered INTEGER NOT NULL DEFAULT 0;

-- An archived problem is hidden, and left out of the admins' lists too.
ALTER TABLE problems ADD COLUMN archived INTEGER NOT NULL DEFAULT 0;
-- The student's user name in the latest roster. The account keeps the name that it was made with.
ALTER TABLE users ADD COLUMN login TEXT NOT NULL DEFAULT '';

CREATE TABLE courses (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  title TEXT NOT NULL,
  archived INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE members (
  courseId INTEGER NOT NULL REFERENCES courses,
  userId INTEGER NOT NULL REFERENCES users,
  role TEXT NOT NULL DEFAULT 'student' CHECK (role IN ('student', 'assistant')),
  sections TEXT NOT NULL, -- JSON list of names
  section TEXT NOT NULL, -- the roster's cell as it was written, such as "A and B"
  PRIMARY KEY (courseId, userId)
) STRICT, WITHOUT ROWID;
CREATE INDEX membersByUser ON members (userId);

ALTER TABLE rounds ADD COLUMN courseId INTEGER REFERENCES courses; -- NULL when it is open to every account
ALTER TABLE rounds ADD COLUMN windows TEXT NOT NULL DEFAULT '[]'; -- JSON: the sections that have their own start and end
ALTER TABLE rounds ADD COLUMN markPoints REAL NOT NULL DEFAULT 0; -- kept for marking by hand
ALTER TABLE rounds ADD COLUMN marksReleased INTEGER NOT NULL DEFAULT 0;

CREATE TABLE participants (
  roundId INTEGER NOT NULL REFERENCES rounds ON DELETE CASCADE,
  userId INTEGER NOT NULL REFERENCES users,
  sections TEXT NOT NULL, -- JSON: the sections whose windows are this participant's
  excused INTEGER NOT NULL DEFAULT 0,
  comment TEXT NOT NULL DEFAULT '', -- for the student, on their override or excuse
  ranked INTEGER NOT NULL DEFAULT 1, -- 0 for one who had a grade but no place on the board before format 3
  PRIMARY KEY (roundId, userId)
) STRICT, WITHOUT ROWID;
CREATE INDEX participantsByUser ON participants (userId, sections, excused);

CREATE TABLE marks (
  roundId INTEGER NOT NULL REFERENCES rounds ON DELETE CASCADE,
  userId INTEGER NOT NULL REFERENCES users,
  points REAL NOT NULL,
  comment TEXT NOT NULL,
  marker TEXT NOT NULL,
  at INTEGER NOT NULL,
  PRIMARY KEY (roundId, userId)
) STRICT;

CREATE TABLE testcases (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  problemId INTEGER NOT NULL REFERENCES problems ON DELETE CASCADE,
  name TEXT NOT NULL,
  position INTEGER NOT NULL,
  use TEXT NOT NULL CHECK (use IN ('sample', 'practice', 'rounds')),
  points REAL NOT NULL,
  groupName TEXT, -- NULL when it stands alone
  groupRule TEXT NOT NULL DEFAULT 'sum' CHECK (groupRule IN ('all', 'least', 'sum')),
  recipe TEXT, -- JSON; set on personal testcases
  flags TEXT, -- NULL takes the sheet's
  version INTEGER NOT NULL DEFAULT 1,
  countsFrom INTEGER NOT NULL DEFAULT 1, -- outputs for earlier versions earn nothing
  retired INTEGER NOT NULL DEFAULT 0,
  UNIQUE (problemId, name)
) STRICT;

CREATE TABLE versions (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  testcaseId INTEGER NOT NULL REFERENCES testcases ON DELETE CASCADE,
  number INTEGER NOT NULL,
  variant INTEGER NOT NULL, -- from 1. Of several, each user is dealt a copy of one
  userId INTEGER REFERENCES users, -- NULL when everyone gets this input
  sheetId INTEGER, -- where a personal input was handed out; that sheet may have been deleted
  inputId INTEGER NOT NULL REFERENCES blobs,
  expectedId INTEGER NOT NULL REFERENCES blobs,
  cases INTEGER NOT NULL,
  inputKey TEXT, -- on shared inputs: equal for inputs that differ at most in the white space around them
  fingerprint TEXT
) STRICT;

CREATE TABLE sheets (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  problemId INTEGER NOT NULL REFERENCES problems ON DELETE CASCADE,
  roundId INTEGER REFERENCES rounds ON DELETE CASCADE, -- NULL for practice
  position INTEGER, -- among the round's problems; NULL for practice, and once it has been taken out
  solver TEXT NOT NULL,
  strict INTEGER NOT NULL,
  flags TEXT NOT NULL,
  UNIQUE (problemId, roundId)
) STRICT;
CREATE INDEX sheetsByRound ON sheets (roundId, position);

-- The terms on which a sheet hands out and scores each of its testcases.
CREATE TABLE terms (
  sheetId INTEGER NOT NULL REFERENCES sheets ON DELETE CASCADE,
  testcaseId INTEGER NOT NULL REFERENCES testcases ON DELETE CASCADE,
  sample INTEGER NOT NULL,
  points REAL NOT NULL,
  groupName TEXT,
  groupRule TEXT NOT NULL,
  recipe TEXT,
  version INTEGER NOT NULL,
  countsFrom INTEGER NOT NULL,
  replacedAt INTEGER, -- when students last got a new version here
  PRIMARY KEY (sheetId, testcaseId)
) STRICT, WITHOUT ROWID;

-- The testcases that the teacher has ticked for a round. After its start they reach the terms by a rejudge.
CREATE TABLE choices (
  sheetId INTEGER NOT NULL REFERENCES sheets ON DELETE CASCADE,
  testcaseId INTEGER NOT NULL REFERENCES testcases ON DELETE CASCADE,
  PRIMARY KEY (sheetId, testcaseId)
) STRICT, WITHOUT ROWID;

-- An answer that has been corrected, and that a sheet goes on judging by until its rejudge.
CREATE TABLE heldAnswers (
  sheetId INTEGER NOT NULL REFERENCES sheets ON DELETE CASCADE,
  versionId INTEGER NOT NULL REFERENCES versions ON DELETE CASCADE,
  expectedId INTEGER NOT NULL REFERENCES blobs,
  PRIMARY KEY (sheetId, versionId)
) STRICT, WITHOUT ROWID;

-- From when a student could download an input. Rows outlast their sheets and testcases; a coming round's lie ahead.
CREATE TABLE knownInputs (
  problemId INTEGER NOT NULL REFERENCES problems ON DELETE CASCADE,
  inputKey TEXT NOT NULL,
  sheetId INTEGER NOT NULL,
  withAnswer INTEGER NOT NULL,
  round TEXT, -- its title then; NULL for practice
  at INTEGER NOT NULL,
  PRIMARY KEY (problemId, inputKey, sheetId, withAnswer)
) STRICT, WITHOUT ROWID;

CREATE TABLE submissions (
  id INTEGER PRIMARY KEY,
  userId INTEGER NOT NULL REFERENCES users,
  sheetId INTEGER NOT NULL REFERENCES sheets,
  arrivedAt INTEGER NOT NULL,
  verdict TEXT NOT NULL, -- the worst of its outputs'
  accepted INTEGER NOT NULL,
  outputs INTEGER NOT NULL,
  skipped TEXT NOT NULL, -- JSON: the files that were set aside or refused
  repeatKey TEXT -- equal for the two requests of a double click
) STRICT;

CREATE TABLE sourceFiles (
  submissionId INTEGER NOT NULL REFERENCES submissions,
  name TEXT NOT NULL,
  blobId INTEGER NOT NULL REFERENCES blobs,
  PRIMARY KEY (submissionId, name)
) STRICT, WITHOUT ROWID;

-- userId, sheetId and arrivedAt repeat the submission's, and testcaseId the version's, so that one index answers for
-- a user and a testcase.
CREATE TABLE outputs (
  id INTEGER PRIMARY KEY,
  submissionId INTEGER NOT NULL REFERENCES submissions,
  userId INTEGER NOT NULL,
  sheetId INTEGER NOT NULL,
  arrivedAt INTEGER NOT NULL,
  testcaseId INTEGER NOT NULL,
  versionId INTEGER NOT NULL REFERENCES versions,
  blobId INTEGER NOT NULL REFERENCES blobs,
  sample INTEGER NOT NULL, -- whether its answer was public when it arrived
  counts INTEGER NOT NULL, -- 0 on a sample, and from staff
  verdict TEXT NOT NULL CHECK (verdict IN ('accepted', 'wrong-answer', 'presentation-error', 'judge-error')),
  score REAL NOT NULL, -- from 0 to 1
  free INTEGER NOT NULL, -- wrong at no cost, as an output for a replaced input is
  copiedFrom INTEGER REFERENCES versions,
  feedback TEXT NOT NULL -- JSON; holds part of the expected output
) STRICT;

-- What an output had before a rejudge.
CREATE TABLE earlierVerdicts (
  outputId INTEGER NOT NULL REFERENCES outputs,
  replacedAt INTEGER NOT NULL,
  verdict TEXT NOT NULL,
  score REAL NOT NULL
) STRICT;
CREATE INDEX earlierVerdictsByOutput ON earlierVerdicts (outputId);

CREATE TABLE quotas (
  userId INTEGER NOT NULL REFERENCES users,
  place TEXT NOT NULL, -- "practice", or a round's id
  usedBytes INTEGER NOT NULL,
  PRIMARY KEY (userId, place)
) STRICT, WITHOUT ROWID;

-- Derived from outputs. A round that freezes has a second set of rows: what the public may see.
CREATE TABLE standings (
  sheetId INTEGER NOT NULL REFERENCES sheets ON DELETE CASCADE,
  frozen INTEGER NOT NULL,
  userId INTEGER NOT NULL REFERENCES users,
  score REAL NOT NULL,
  improvedAt INTEGER,
  solvedAt INTEGER,
  minute INTEGER, -- of the solve, from the participant's own start; under ICPC only
  rejected INTEGER NOT NULL,
  pending INTEGER NOT NULL,
  gains TEXT NOT NULL, -- JSON: [time, score gained, submission] for each improvement
  PRIMARY KEY (sheetId, frozen, userId)
) STRICT, WITHOUT ROWID;

-- A problem's own programs, as gzipped JSON under the name of the solver that they make.
CREATE TABLE programSets (
  solver TEXT PRIMARY KEY,
  packed BLOB NOT NULL
) STRICT;

-- Where a personal input has many right outputs, those that were accepted. A copy of one is traced by this.
CREATE TABLE rightOutputs (
  fingerprint TEXT NOT NULL,
  versionId INTEGER NOT NULL REFERENCES versions ON DELETE CASCADE,
  PRIMARY KEY (fingerprint, versionId)
) STRICT, WITHOUT ROWID;
CREATE INDEX rightOutputsByVersion ON rightOutputs (versionId);

CREATE TABLE questions (
  id INTEGER PRIMARY KEY,
  roundId INTEGER NOT NULL REFERENCES rounds ON DELETE CASCADE,
  userId INTEGER NOT NULL REFERENCES users,
  at INTEGER NOT NULL,
  about TEXT NOT NULL, -- the title of a problem, or empty
  text TEXT NOT NULL,
  answer TEXT NOT NULL DEFAULT '',
  toAll INTEGER NOT NULL DEFAULT 0,
  answeredAt INTEGER -- NULL while it is open
) STRICT;
CREATE INDEX questionsByRound ON questions (roundId);

-- JSON: the users whose rows of the frozen board have been revealed, in that order.
ALTER TABLE rounds ADD COLUMN revealedUsers TEXT NOT NULL DEFAULT '[]';

-- ## People. There was one roster. Format 2, but not format 1, let a cell "A and B" into the rounds for either part.

UPDATE users SET
  selfRegistered = section IS NULL AND NOT admin AND 'Added the user ' || name NOT IN (SELECT action FROM audit),
  login = iif(section IS NULL, '', name);
INSERT INTO courses (id, title) SELECT 1, 'My class'
WHERE EXISTS (SELECT 1 FROM users WHERE section IS NOT NULL) OR EXISTS (SELECT 1 FROM rounds WHERE sections IS NOT NULL);
UPDATE rounds SET courseId = 1 WHERE sections IS NOT NULL;

CREATE TEMP TABLE cellHolds AS
WITH cells (cell, lines) AS (
  SELECT name, char(10) || replace(replace(replace(name, ', and ', char(10)), ' and ', char(10)), ', ', char(10)) || char(10)
  FROM (SELECT section AS name FROM users WHERE section IS NOT NULL UNION SELECT value FROM rounds, json_each(sections))
)
SELECT whole.cell, part.cell AS section FROM cells AS whole JOIN cells AS part
ON iif((SELECT user_version FROM pragma_user_version) = 1, whole.cell = part.cell, instr(whole.lines, part.lines));

INSERT INTO members (courseId, userId, sections, section)
SELECT 1, id, (SELECT json_group_array(section) FROM cellHolds WHERE cell = users.section), section
FROM users WHERE section IS NOT NULL;

INSERT INTO participants (roundId, userId, sections, ranked)
SELECT roundId, userId, ownSections, inSection OR wasIn IS 1
FROM (
  SELECT rounds.id AS roundId, users.id AS userId, admin, disabled, wasIn,
    sections IS NULL OR EXISTS (
      SELECT 1 FROM json_each(sections) JOIN cellHolds ON cellHolds.section = value WHERE cell = users.section
    ) AS inSection, (
      SELECT json_group_array(value) FROM json_each(sections) JOIN cellHolds ON cellHolds.section = value
      WHERE cell = users.section
    ) AS ownSections
  FROM rounds CROSS JOIN users LEFT JOIN sectionMoves ON roundId = rounds.id AND userId = users.id
)
WHERE (NOT admin AND NOT disabled AND coalesce(wasIn, inSection))
  OR (roundId, userId) IN (SELECT roundId, userId FROM oldStandings UNION SELECT roundId, userId FROM overrides);

-- ## Testcases and sheets. Format 2 gave practice the round id 0, and everyone's input the user id 0.

INSERT INTO testcases (id, problemId, name, position, use, points, recipe, flags, version, countsFrom, retired)
SELECT id, problemId, name, position, use, points, recipe, flags, version, countsFrom, retired FROM oldTestcases;

INSERT INTO sheets (problemId, solver, strict, flags) SELECT id, solver, strict, flags FROM problems ORDER BY id;

CREATE TEMP VIEW oldTerms AS
SELECT roundTestcases.*, problemId, oldTestcases.flags IS NOT NULL AS hasOwnFlags
FROM roundTestcases JOIN oldTestcases ON id = testcaseId;

INSERT INTO sheets (problemId, roundId, position, solver, strict, flags)
SELECT problems.id, pairs.roundId, position, solver,
  coalesce((SELECT strict FROM oldTerms WHERE roundId = pairs.roundId AND problemId = problems.id), strict),
  coalesce((SELECT flags FROM oldTerms WHERE roundId = pairs.roundId AND problemId = problems.id AND NOT hasOwnFlags), flags)
FROM (
  SELECT roundId, problemId FROM roundProblems
  UNION SELECT roundId, problemId FROM oldTerms
  UNION SELECT roundId, problemId FROM oldSubmissions WHERE roundId != 0
  UNION SELECT roundId, problemId FROM oldVersions JOIN testcases ON testcases.id = testcaseId
        WHERE roundId IN (SELECT id FROM rounds)
) AS pairs
JOIN problems ON problems.id = pairs.problemId LEFT JOIN roundProblems USING (roundId, problemId);

CREATE TEMP TABLE places (sheetId INTEGER, problemId INTEGER, roundId INTEGER, PRIMARY KEY (problemId, roundId));
INSERT INTO places SELECT id, problemId, coalesce(roundId, 0) FROM sheets;

INSERT INTO versions
SELECT oldVersions.id, testcaseId, number, 1, nullif(userId, 0), iif(userId, sheetId, NULL), inputId, expectedId, cases,
  iif(userId, NULL, inputKey((SELECT data FROM blobs WHERE id = inputId))), fingerprint
FROM oldVersions JOIN testcases ON testcases.id = testcaseId LEFT JOIN places USING (problemId, roundId);

INSERT INTO terms
SELECT sheetId, testcaseId, 0, points, NULL, 'sum', recipe, version, countsFrom, replacedAt
FROM oldTerms JOIN places USING (problemId, roundId);

INSERT OR IGNORE INTO terms
SELECT sheetId, id, use = 'sample', points, NULL, 'sum', recipe, version, countsFrom, replacedAt
FROM oldTestcases JOIN places USING (problemId)
WHERE NOT retired AND (use = 'sample' OR (use = 'practice' AND roundId = 0));

-- A round never scored a tick whose input had been published before its start.
INSERT INTO choices
SELECT sheetId, testcaseId FROM terms JOIN sheets ON sheets.id = sheetId
WHERE roundId IS NOT NULL AND position IS NULL AND NOT sample
UNION
SELECT sheetId, oldTestcases.id
FROM rounds JOIN json_each(testcaseIds) AS tick JOIN oldTestcases ON oldTestcases.id = tick.value
JOIN places ON places.problemId = oldTestcases.problemId AND places.roundId = rounds.id
WHERE recipe IS NOT NULL OR NOT exposed OR (rounds.id, tick.value) IN (SELECT roundId, testcaseId FROM roundTestcases);

INSERT OR IGNORE INTO knownInputs
SELECT problemId, inputKey, terms.sheetId, sample, title, startsAt
FROM terms JOIN sheets ON sheets.id = terms.sheetId JOIN rounds ON rounds.id = roundId
JOIN versions ON versions.testcaseId = terms.testcaseId AND number = version
WHERE inputKey IS NOT NULL AND position IS NOT NULL;

INSERT OR IGNORE INTO knownInputs
SELECT problemId, inputKey, places.sheetId, 0, title, startsAt
FROM (SELECT DISTINCT roundId, versionId FROM oldOutputs WHERE counts) JOIN rounds ON rounds.id = roundId
JOIN versions ON versions.id = versionId JOIN testcases ON testcases.id = testcaseId JOIN places USING (problemId, roundId)
WHERE inputKey IS NOT NULL;

-- Format 2 kept neither the version nor the time at which a testcase became known. The time 0 stands for that.
INSERT OR IGNORE INTO knownInputs
SELECT problemId, inputKey, iif(exposed, places.sheetId, 0), use = 'sample', iif(exposed, NULL, 'an earlier round'), 0
FROM oldTestcases JOIN versions ON testcaseId = oldTestcases.id JOIN places USING (problemId)
WHERE roundId = 0 AND inputKey IS NOT NULL AND (exposed OR handedOut);

-- ## Submissions and what is derived from them

INSERT INTO submissions
SELECT id, userId, sheetId, arrivedAt, verdict, accepted, outputs, skipped, repeatKey
FROM oldSubmissions JOIN places USING (problemId, roundId);

INSERT INTO sourceFiles SELECT id, sourceName, sourceId FROM oldSubmissions WHERE sourceId IS NOT NULL;

INSERT INTO outputs
SELECT oldOutputs.id, submissionId, userId, sheetId, arrivedAt, testcaseId, versionId, blobId, use = 'sample', counts,
  verdict, verdict = 'accepted', 0, copiedFrom, feedback
FROM oldOutputs JOIN testcases ON testcases.id = testcaseId JOIN places USING (problemId, roundId);

INSERT INTO quotas SELECT userId, iif(roundId, roundId, 'practice'), usedBytes FROM oldQuotas;

INSERT INTO standings
SELECT sheetId, frozen, userId, score, improvedAt, solvedAt, iif(scoring = 'icpc', (solvedAt - startsAt) / 60000, NULL),
  rejected, pending, gains
FROM oldStandings JOIN places USING (problemId, roundId) LEFT JOIN rounds ON rounds.id = roundId;

DROP VIEW oldTerms;
DROP TABLE places;
DROP TABLE cellHolds;
DROP TABLE oldStandings;
DROP TABLE oldQuotas;
DROP TABLE oldOutputs;
DROP TABLE oldSubmissions;
DROP TABLE oldVersions;
DROP TABLE oldTestcases;
DROP TABLE roundTestcases;
DROP TABLE roundProblems;
DROP TABLE sectionMoves;
ALTER TABLE rounds DROP COLUMN testcaseIds;
ALTER TABLE users DROP COLUMN section;

-- Stands for the solution that made the answer. NULL when the answer came from a file.
ALTER TABLE versions ADD COLUMN solvedBy TEXT;

-- ## Indexes whose names the old tables held

CREATE UNIQUE INDEX versionsByTestcase ON versions (testcaseId, userId, number, sheetId, variant);
CREATE INDEX versionsByInputKey ON versions (inputKey) WHERE inputKey IS NOT NULL;
CREATE INDEX versionsByFingerprint ON versions (fingerprint);
-- It holds all that a student's list shows, since their rows lie far apart.
CREATE INDEX submissionsByUser ON submissions (userId, id, sheetId, arrivedAt, verdict, accepted, outputs);
CREATE INDEX submissionsBySheet ON submissions (sheetId);
CREATE INDEX submissionsByVerdict ON submissions (verdict);
CREATE UNIQUE INDEX submissionsByRepeatKey ON submissions (repeatKey) WHERE repeatKey IS NOT NULL;
CREATE INDEX outputsBySubmission ON outputs (submissionId);
CREATE INDEX outputsBySheet ON outputs (sheetId, userId, testcaseId, score);
CREATE INDEX outputsToRetry ON outputs (id) WHERE verdict = 'judge-error';
CREATE INDEX outputsCopied ON outputs (id) WHERE copiedFrom IS NOT NULL;

-- ## Deleting a row looks for the rows that refer to it. Without these, each would read a whole large table.

CREATE INDEX versionsByInput ON versions (inputId);
CREATE INDEX versionsByExpected ON versions (expectedId);
CREATE INDEX termsByTestcase ON terms (testcaseId);
CREATE INDEX choicesByTestcase ON choices (testcaseId);
CREATE INDEX sourceFilesByBlob ON sourceFiles (blobId);
CREATE INDEX outputsByBlob ON outputs (blobId);
CREATE INDEX outputsByVersion ON outputs (versionId);
CREATE INDEX outputsByCopiedVersion ON outputs (copiedFrom) WHERE copiedFrom IS NOT NULL;
