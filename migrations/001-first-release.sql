-- Times are milliseconds since 1970, UTC. Flags are 0 or 1. A roundId of 0 means practice.

CREATE TABLE settings (
  name TEXT PRIMARY KEY,
  value TEXT NOT NULL
) STRICT;

-- Gzipped file contents, stored once for equal content. The hash and size are of the original bytes.
CREATE TABLE blobs (
  id INTEGER PRIMARY KEY,
  hash TEXT NOT NULL UNIQUE,
  size INTEGER NOT NULL,
  data BLOB NOT NULL
) STRICT;

CREATE TABLE users (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL,
  nameKey TEXT NOT NULL UNIQUE,
  passwordHash TEXT, -- NULL until a sign-in link is used
  admin INTEGER NOT NULL DEFAULT 0,
  disabled INTEGER NOT NULL DEFAULT 0,
  createdAt INTEGER NOT NULL,
  section TEXT, -- NULL for anyone who is not on the roster
  fullName TEXT NOT NULL DEFAULT '',
  email TEXT NOT NULL DEFAULT '',
  studentId TEXT NOT NULL DEFAULT '',
  canvasId TEXT NOT NULL DEFAULT ''
) STRICT;

CREATE TABLE credentials (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  hash TEXT NOT NULL UNIQUE,
  kind TEXT NOT NULL CHECK (kind IN ('session', 'token', 'link', 'setup')),
  userId INTEGER REFERENCES users, -- NULL for the set-up link
  label TEXT NOT NULL,
  createdAt INTEGER NOT NULL,
  expiresAt INTEGER
) STRICT;
CREATE INDEX credentialsByUser ON credentials (userId, kind);

CREATE TABLE audit (
  id INTEGER PRIMARY KEY,
  at INTEGER NOT NULL,
  actor TEXT NOT NULL,
  action TEXT NOT NULL
) STRICT;

CREATE TABLE problems (
  id INTEGER PRIMARY KEY,
  slug TEXT NOT NULL UNIQUE,
  uuid TEXT NOT NULL,
  solver TEXT NOT NULL,
  title TEXT NOT NULL,
  statement TEXT NOT NULL,
  latex TEXT NOT NULL DEFAULT '', -- an imported statement, for the admin to rewrite
  published INTEGER NOT NULL DEFAULT 0,
  strict INTEGER NOT NULL DEFAULT 0,
  flags TEXT NOT NULL DEFAULT '',
  lab TEXT NOT NULL DEFAULT 'limited' CHECK (lab IN ('limited', 'unlimited', 'off'))
) STRICT;

CREATE TABLE attachments (
  problemId INTEGER NOT NULL REFERENCES problems,
  name TEXT NOT NULL,
  blobId INTEGER NOT NULL REFERENCES blobs,
  PRIMARY KEY (problemId, name)
) STRICT;

CREATE TABLE testcases (
  id INTEGER PRIMARY KEY,
  problemId INTEGER NOT NULL REFERENCES problems,
  name TEXT NOT NULL,
  position INTEGER NOT NULL,
  use TEXT NOT NULL CHECK (use IN ('sample', 'practice', 'rounds')),
  points INTEGER NOT NULL,
  recipe TEXT, -- JSON; set on personal testcases
  flags TEXT, -- NULL takes the problem's
  version INTEGER NOT NULL DEFAULT 1,
  countsFrom INTEGER NOT NULL DEFAULT 1, -- outputs for earlier versions earn nothing
  replacedAt INTEGER,
  exposed INTEGER NOT NULL DEFAULT 0, -- has ever been published for practice
  retired INTEGER NOT NULL DEFAULT 0,
  UNIQUE (problemId, name)
) STRICT;

CREATE TABLE versions (
  id INTEGER PRIMARY KEY,
  testcaseId INTEGER NOT NULL REFERENCES testcases,
  number INTEGER NOT NULL,
  userId INTEGER NOT NULL, -- 0 when everyone gets this input
  roundId INTEGER NOT NULL,
  inputId INTEGER NOT NULL REFERENCES blobs,
  expectedId INTEGER NOT NULL REFERENCES blobs,
  cases INTEGER NOT NULL,
  fingerprint TEXT,
  UNIQUE (testcaseId, number, userId, roundId)
) STRICT;
CREATE INDEX versionsByFingerprint ON versions (fingerprint);
CREATE INDEX versionsByInput ON versions (inputId);

CREATE TABLE rounds (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  title TEXT NOT NULL,
  kind TEXT NOT NULL CHECK (kind IN ('contest', 'homework')),
  timeZone TEXT NOT NULL,
  startsAt INTEGER NOT NULL,
  endsAt INTEGER NOT NULL,
  sections TEXT, -- JSON list; NULL for everyone
  scoring TEXT NOT NULL CHECK (scoring IN ('icpc', 'points')),
  lateHours INTEGER NOT NULL,
  latePercent INTEGER NOT NULL,
  feedback TEXT NOT NULL CHECK (feedback IN ('full', 'verdict')),
  board TEXT NOT NULL CHECK (board IN ('public', 'participants', 'admins')),
  freezeAt INTEGER,
  revealed INTEGER NOT NULL DEFAULT 0,
  requireSource INTEGER NOT NULL,
  closePractice INTEGER NOT NULL
) STRICT;

CREATE TABLE roundProblems (
  roundId INTEGER NOT NULL REFERENCES rounds ON DELETE CASCADE,
  problemId INTEGER NOT NULL REFERENCES problems,
  position INTEGER NOT NULL,
  PRIMARY KEY (roundId, problemId)
) STRICT;

-- The terms on which a round scores each testcase. They follow the testcases until the round starts.
CREATE TABLE roundTestcases (
  roundId INTEGER NOT NULL REFERENCES rounds ON DELETE CASCADE,
  testcaseId INTEGER NOT NULL REFERENCES testcases,
  points INTEGER NOT NULL,
  recipe TEXT,
  version INTEGER NOT NULL,
  countsFrom INTEGER NOT NULL,
  replacedAt INTEGER,
  strict INTEGER NOT NULL,
  flags TEXT NOT NULL,
  PRIMARY KEY (roundId, testcaseId)
) STRICT;

CREATE TABLE extensions (
  roundId INTEGER NOT NULL REFERENCES rounds ON DELETE CASCADE,
  userId INTEGER NOT NULL REFERENCES users,
  endsAt INTEGER NOT NULL,
  PRIMARY KEY (roundId, userId)
) STRICT;

CREATE TABLE announcements (
  id INTEGER PRIMARY KEY,
  roundId INTEGER NOT NULL REFERENCES rounds ON DELETE CASCADE,
  at INTEGER NOT NULL,
  text TEXT NOT NULL
) STRICT;

CREATE TABLE overrides (
  roundId INTEGER NOT NULL REFERENCES rounds ON DELETE CASCADE,
  userId INTEGER NOT NULL REFERENCES users,
  grade REAL NOT NULL,
  reason TEXT NOT NULL,
  PRIMARY KEY (roundId, userId)
) STRICT;

CREATE TABLE submissions (
  id INTEGER PRIMARY KEY,
  userId INTEGER NOT NULL REFERENCES users,
  problemId INTEGER NOT NULL REFERENCES problems,
  roundId INTEGER NOT NULL,
  arrivedAt INTEGER NOT NULL,
  verdict TEXT NOT NULL, -- the worst of its outputs'
  accepted INTEGER NOT NULL,
  outputs INTEGER NOT NULL,
  skipped TEXT NOT NULL, -- JSON: the files that were set aside
  sourceName TEXT,
  sourceId INTEGER REFERENCES blobs,
  repeatKey TEXT -- equal for the two requests of a double click
) STRICT;
CREATE INDEX submissionsByUser ON submissions (userId);
CREATE INDEX submissionsByProblem ON submissions (problemId);
CREATE INDEX submissionsByVerdict ON submissions (verdict);
CREATE INDEX submissionsByRound ON submissions (roundId);
CREATE UNIQUE INDEX submissionsByRepeatKey ON submissions (repeatKey) WHERE repeatKey IS NOT NULL;

-- userId, roundId and arrivedAt repeat the submission's, so that one index answers for a user and a testcase.
CREATE TABLE outputs (
  id INTEGER PRIMARY KEY,
  submissionId INTEGER NOT NULL REFERENCES submissions,
  userId INTEGER NOT NULL,
  roundId INTEGER NOT NULL,
  arrivedAt INTEGER NOT NULL,
  testcaseId INTEGER NOT NULL REFERENCES testcases,
  versionId INTEGER NOT NULL REFERENCES versions,
  blobId INTEGER NOT NULL REFERENCES blobs,
  counts INTEGER NOT NULL, -- 0 on a sample, from an admin, or for what was no real attempt
  verdict TEXT NOT NULL CHECK (verdict IN ('accepted', 'wrong-answer', 'presentation-error', 'judge-error')),
  feedback TEXT NOT NULL, -- JSON; holds part of the expected output
  copiedFrom INTEGER REFERENCES versions
) STRICT;
CREATE INDEX outputsBySubmission ON outputs (submissionId);
CREATE INDEX outputsByTestcase ON outputs (testcaseId, roundId, userId, verdict);
CREATE INDEX outputsToRetry ON outputs (id) WHERE verdict = 'judge-error';
CREATE INDEX outputsCopied ON outputs (id) WHERE copiedFrom IS NOT NULL;

CREATE TABLE mistakesMade (
  outputId INTEGER NOT NULL REFERENCES outputs,
  mistake TEXT NOT NULL,
  problemId INTEGER NOT NULL REFERENCES problems,
  userId INTEGER NOT NULL REFERENCES users,
  PRIMARY KEY (outputId, mistake)
) STRICT, WITHOUT ROWID;
CREATE INDEX mistakesByProblem ON mistakesMade (problemId, mistake, userId);

CREATE TABLE quotas (
  userId INTEGER NOT NULL REFERENCES users,
  roundId INTEGER NOT NULL,
  usedBytes INTEGER NOT NULL,
  PRIMARY KEY (userId, roundId)
) STRICT, WITHOUT ROWID;

-- Derived from outputs. A round that freezes has a second set of rows: what the public may see.
CREATE TABLE standings (
  roundId INTEGER NOT NULL,
  frozen INTEGER NOT NULL,
  userId INTEGER NOT NULL REFERENCES users,
  problemId INTEGER NOT NULL REFERENCES problems,
  score REAL NOT NULL,
  improvedAt INTEGER,
  solvedAt INTEGER,
  rejected INTEGER NOT NULL,
  pending INTEGER NOT NULL,
  gains TEXT NOT NULL, -- JSON: [time, score gained] for each improvement
  PRIMARY KEY (roundId, frozen, userId, problemId)
) STRICT, WITHOUT ROWID;
