--liquibase formatted sql

--changeset detent:calendar
CREATE TABLE IF NOT EXISTS calendar (
  namespace VARCHAR(100) NOT NULL,
  name VARCHAR(100) NOT NULL,
  sha256 CHAR(64) NOT NULL,
  -- Its last date, in days since 1970.
  last_day BIGINT NULL,
  updated_at BIGINT NOT NULL,
  definition ${text} NOT NULL,
  PRIMARY KEY (namespace, name)
) ${options};

--changeset detent:calendar-use
-- The jobs whose triggers name a calendar.
CREATE TABLE IF NOT EXISTS calendar_use (
  job_id BIGINT NOT NULL,
  namespace VARCHAR(100) NOT NULL,
  calendar VARCHAR(100) NOT NULL,
  PRIMARY KEY (job_id, calendar),
  KEY calendar_use_by_calendar (namespace, calendar)
) ${options};
