--liquibase formatted sql

--changeset detent:secret
-- key_id tells a node that has another key from a row that is damaged.
CREATE TABLE IF NOT EXISTS secret (
  namespace VARCHAR(100) NOT NULL,
  name VARCHAR(100) NOT NULL,
  key_id CHAR(16) NOT NULL,
  ciphertext ${bytes} NOT NULL,
  updated_at BIGINT NOT NULL,
  updated_by VARCHAR(100) NOT NULL,
  PRIMARY KEY (namespace, name)
) ${options};
