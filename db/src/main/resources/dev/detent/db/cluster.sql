--liquibase formatted sql

--changeset detent:node
CREATE TABLE IF NOT EXISTS node (
  id BIGINT NOT NULL PRIMARY KEY,
  name VARCHAR(190) NOT NULL,
  tags VARCHAR(2000) NOT NULL,
  address VARCHAR(300) NOT NULL,
  version VARCHAR(40) NOT NULL,
  weight INT NOT NULL,
  -- The size of each pool that has no size of its own.
  workers INT NOT NULL,
  -- JSON: each pool's size and busy workers at the last check-in.
  pools ${text} NOT NULL,
  cpu_percent INT NOT NULL DEFAULT 0,
  heap_percent INT NOT NULL DEFAULT 0,
  state ENUM('up', 'draining', 'down') NOT NULL,
  -- Whether it drained to the end. A node that is down and has not, was lost.
  drained BOOLEAN NOT NULL DEFAULT FALSE,
  clock_skew BIGINT NOT NULL DEFAULT 0,
  fault VARCHAR(1000) NOT NULL DEFAULT '',
  started_at BIGINT NOT NULL,
  checked_in_at BIGINT NOT NULL,
  KEY node_by_state (state)
) ${options};

--changeset detent:pool
-- The pools that were given a size, in workers for each node.
CREATE TABLE IF NOT EXISTS pool (
  name VARCHAR(100) NOT NULL PRIMARY KEY,
  min_workers INT NOT NULL,
  max_workers INT NOT NULL
) ${options};

--changeset detent:lane
-- Each mix of pool and node tags that a job has. The name is its group in QRTZ_TRIGGERS.
CREATE TABLE IF NOT EXISTS lane (
  name VARCHAR(190) NOT NULL PRIMARY KEY,
  pool VARCHAR(100) NOT NULL,
  required_tags VARCHAR(2000) NOT NULL,
  preferred_tags VARCHAR(2000) NOT NULL
) ${options};

--changeset detent:layout
-- One row, which tells the nodes that the pools or the lanes have changed.
CREATE TABLE IF NOT EXISTS layout (
  id INT NOT NULL PRIMARY KEY,
  revision BIGINT NOT NULL
) ${options};
