--liquibase formatted sql

--changeset detent:jar
CREATE TABLE IF NOT EXISTS jar (
  namespace VARCHAR(100) NOT NULL,
  name VARCHAR(100) NOT NULL,
  active_version INT NOT NULL,
  PRIMARY KEY (namespace, name)
) ${options};

--changeset detent:jar-version
CREATE TABLE IF NOT EXISTS jar_version (
  namespace VARCHAR(100) NOT NULL,
  name VARCHAR(100) NOT NULL,
  version INT NOT NULL,
  sha256 CHAR(64) NOT NULL,
  size BIGINT NOT NULL,
  classes ${text} NOT NULL,
  uploaded_at BIGINT NOT NULL,
  uploaded_by VARCHAR(100) NOT NULL,
  PRIMARY KEY (namespace, name, version)
) ${options};

--changeset detent:jar-chunk
-- In pieces, so that no JAR has to fit in the heap or in one packet.
CREATE TABLE IF NOT EXISTS jar_chunk (
  sha256 CHAR(64) NOT NULL,
  sequence INT NOT NULL,
  content ${largeBytes} NOT NULL,
  PRIMARY KEY (sha256, sequence)
) ${options};
