package dev.detent.api;

import java.util.List;

/**
 * A job that works in batches until there are none, or its definition's {@code streamFor} is over.
 * When its node drains, it goes on elsewhere after the batch in hand.
 *
 * @param <P> the job's params
 * @param <T> what a batch holds
 */
public interface StreamingJob<P extends Record, T> extends Job<P> {
  /** The next batch of this shard's work. An empty one ends the run. */
  List<T> fetch(P params, JobContext context) throws Exception;

  /** Must leave the batch so that {@link #fetch} does not give it again, or save a checkpoint. */
  void process(P params, List<T> batch, JobContext context) throws Exception;

  @Override
  default void run(P params, JobContext context) throws Exception {
    while (context.mayTakeBatch()) {
      List<T> batch = fetch(params, context);
      if (batch.isEmpty()) {
        return;
      }
      process(params, batch, context);
      context.heartbeat();
    }
  }
}
