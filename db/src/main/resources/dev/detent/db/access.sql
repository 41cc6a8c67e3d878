--liquibase formatted sql

--changeset detent:account
CREATE TABLE IF NOT EXISTS account (
  username VARCHAR(100) NOT NULL PRIMARY KEY,
  password_hash VARCHAR(200) NOT NULL
) ${options};

--changeset detent:console-session
CREATE TABLE IF NOT EXISTS console_session (
  secret_sha256 CHAR(64) NOT NULL PRIMARY KEY,
  username VARCHAR(100) NOT NULL,
  expires_at BIGINT NOT NULL
) ${options};
