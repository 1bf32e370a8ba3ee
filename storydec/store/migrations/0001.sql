CREATE TABLE lessons (
    id TEXT PRIMARY KEY,
    owner TEXT NOT NULL,
    created DOUBLE PRECISION NOT NULL,
    updated DOUBLE PRECISION NOT NULL,
    seq INTEGER NOT NULL,
    revision BIGINT NOT NULL,
    clock DOUBLE PRECISION NOT NULL,
    ticked DOUBLE PRECISION NOT NULL,
    summary TEXT NOT NULL
);

CREATE INDEX lessons_by_owner ON lessons (owner, updated);

CREATE TABLE log (
    lesson TEXT NOT NULL REFERENCES lessons ON DELETE CASCADE,
    seq INTEGER NOT NULL,
    at DOUBLE PRECISION NOT NULL,
    clock DOUBLE PRECISION NOT NULL,
    who TEXT NOT NULL,
    request TEXT NOT NULL,
    kind TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (lesson, seq)
);

-- What people type stands beside the log, so that it can be hidden or erased and the games still replay.
CREATE TABLE texts (
    lesson TEXT NOT NULL REFERENCES lessons ON DELETE CASCADE,
    seq INTEGER NOT NULL,
    text TEXT NOT NULL,
    hidden INTEGER NOT NULL,
    PRIMARY KEY (lesson, seq)
);

CREATE TABLE codes (
    code TEXT PRIMARY KEY,
    lesson TEXT NOT NULL REFERENCES lessons ON DELETE CASCADE
);

CREATE TABLE presence (
    lesson TEXT NOT NULL,
    process TEXT NOT NULL,
    seen DOUBLE PRECISION NOT NULL,
    holders TEXT NOT NULL,
    PRIMARY KEY (lesson, process)
);

CREATE TABLE shelf (
    owner TEXT NOT NULL,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    saved DOUBLE PRECISION NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (owner, kind, name)
);

-- Teachers and researchers. A teacher's name is the owner of their lessons and shelf.
CREATE TABLE keys (
    name TEXT PRIMARY KEY,
    digest TEXT NOT NULL UNIQUE,
    issued DOUBLE PRECISION NOT NULL,
    revoked DOUBLE PRECISION,
    study TEXT
);

CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

-- Finding a study's lessons must not read every school's moves.
CREATE INDEX enrolments ON log (lesson, seq) WHERE kind = 'study';
