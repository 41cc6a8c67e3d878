--liquibase formatted sql

--changeset detent:qrtz-locks
CREATE TABLE IF NOT EXISTS QRTZ_LOCKS (
  SCHED_NAME VARCHAR(40) NOT NULL,
  LOCK_NAME VARCHAR(40) NOT NULL,
  PRIMARY KEY (SCHED_NAME, LOCK_NAME)
) ${options};

--changeset detent:qrtz-lock-row
INSERT IGNORE INTO QRTZ_LOCKS (SCHED_NAME, LOCK_NAME) VALUES ('detent', 'TRIGGER_ACCESS');

--changeset detent:qrtz-triggers
-- What is due. The group is the lane, and the name is the id of a run, a schedule or a job.
-- The primary key is the order of claiming, so the table needs no other index.
CREATE TABLE IF NOT EXISTS QRTZ_TRIGGERS (
  SCHED_NAME VARCHAR(40) NOT NULL,
  TRIGGER_GROUP VARCHAR(190) NOT NULL,
  PRIORITY TINYINT NOT NULL,
  NEXT_FIRE_TIME BIGINT NOT NULL,
  TRIGGER_NAME BIGINT NOT NULL,
  PRIMARY KEY (SCHED_NAME, TRIGGER_GROUP, PRIORITY, NEXT_FIRE_TIME, TRIGGER_NAME)
) ${options};
