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
  contents ${text} NOT NULL,
  uploaded_at BIGINT NOT NULL,
  uploaded_by VARCHAR(100) NOT NULL,
  PRIMARY KEY (namespace, name, version)
) ${options};

--changeset detent:jar-change
-- It outlives a JAR, so that no version's number is given twice.
CREATE TABLE IF NOT EXISTS jar_change (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  namespace VARCHAR(100) NOT NULL,
  name VARCHAR(100) NOT NULL,
  version INT NOT NULL,
  action VARCHAR(20) NOT NULL,
  made_at BIGINT NOT NULL,
  made_by VARCHAR(100) NOT NULL,
  KEY jar_change_by_jar (namespace, name, id)
) ${options};

--changeset detent:jar-chunk
-- In pieces, so that no JAR has to fit in the heap or in one packet.
CREATE TABLE IF NOT EXISTS jar_chunk (
  sha256 CHAR(64) NOT NULL,
  sequence INT NOT NULL,
  stored_at BIGINT NOT NULL,
  content ${largeBytes} NOT NULL,
  PRIMARY KEY (sha256, sequence)
) ${options};

--changeset detent:job-data
-- What the runs of a Quartz job with @PersistJobDataAfterExecution have left in its data map.
CREATE TABLE IF NOT EXISTS job_data (
  job_id BIGINT NOT NULL PRIMARY KEY,
  entries ${text} NOT NULL
) ${options};

--changeset detent:jar-former-use
-- Jobs that were deleted or moved to another JAR. A run names its version, but not its JAR.
CREATE TABLE IF NOT EXISTS jar_former_use (
  namespace VARCHAR(100) NOT NULL,
  jar_name VARCHAR(100) NOT NULL,
  job_id BIGINT NOT NULL,
  left_at BIGINT NOT NULL,
  PRIMARY KEY (namespace, jar_name, job_id)
) ${options};

--changeset detent:param-edit
-- The values that the params of a job that keeps data have had, and until when.
CREATE TABLE IF NOT EXISTS param_edit (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  job_id BIGINT NOT NULL,
  param ${text} NOT NULL,
  former_sha256 CHAR(64) NOT NULL,
  edited_at BIGINT NOT NULL,
  KEY param_edit_by_job (job_id, edited_at)
) ${options};
