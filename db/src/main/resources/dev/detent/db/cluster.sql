--liquibase formatted sql

--changeset detent:node
CREATE TABLE IF NOT EXISTS node (
  id BIGINT NOT NULL PRIMARY KEY,
  name VARCHAR(190) NOT NULL,
  tags VARCHAR(2000) NOT NULL,
  address VARCHAR(300) NOT NULL,
  version VARCHAR(40) NOT NULL,
  workers INT NOT NULL,
  busy_workers INT NOT NULL DEFAULT 0,
  state ENUM('up', 'draining', 'down') NOT NULL,
  -- Whether it drained to the end. A node that is down and has not, was lost.
  drained BOOLEAN NOT NULL DEFAULT FALSE,
  clock_skew BIGINT NOT NULL DEFAULT 0,
  fault VARCHAR(1000) NOT NULL DEFAULT '',
  started_at BIGINT NOT NULL,
  checked_in_at BIGINT NOT NULL,
  KEY node_by_state (state)
) ${options};
