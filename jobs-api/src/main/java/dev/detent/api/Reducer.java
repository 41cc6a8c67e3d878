package dev.detent.api;

import java.util.stream.Stream;

/**
 * A sharded {@link Job} that has a last step.
 *
 * @param <P> the job's params
 * @param <R> what its shards pass to {@link JobContext#setResult}
 */
public interface Reducer<P extends Record, R> {
  /**
   * What a shard gave.
   *
   * @param value null if it set no result
   */
  record Result<R>(Shard shard, R value) {}

  /**
   * Runs once all shards have ended, unless too many failed, and is retried like a shard. The
   * result that it sets is the result of the whole run.
   *
   * @param results of the shards that succeeded, by index. They are read as the stream asks.
   */
  void reduce(P params, Stream<Result<R>> results, JobContext context) throws Exception;
}
