package dev.detent.api;

import java.util.List;

/**
 * A {@link Job} that makes its own shards. Its definition says {@code shards: {split: true}}.
 *
 * @param <P> the job's params
 */
public interface Splitter<P extends Record> {
  /**
   * Runs before the shards, and is retried like one.
   *
   * @return one item for each shard: up to 100,000 strings, numbers or records, with 8 MiB of JSON
   *     in all. With none, the run has no shards and succeeds.
   */
  List<?> split(P params, JobContext context) throws Exception;
}
