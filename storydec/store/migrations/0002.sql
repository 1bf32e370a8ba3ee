-- Sign-ins that have ended. Each is kept until its cookie would have expired anyway.
CREATE TABLE sign_outs (
    sign_in TEXT PRIMARY KEY,
    at DOUBLE PRECISION NOT NULL
);
