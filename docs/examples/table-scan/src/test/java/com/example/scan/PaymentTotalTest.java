package com.example.scan;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.example.scan.PaymentTotal.Checkpoint;
import com.example.scan.PaymentTotal.Params;
import com.example.scan.PaymentTotal.Total;
import dev.detent.api.Reducer;
import dev.detent.api.Shard;
import dev.detent.api.testing.TestContext;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class PaymentTotalTest {
  /** Payments 1 to 100, each of 2.50. */
  private static final String DATABASE =
      "jdbc:h2:mem:;INIT=CREATE TABLE payment AS SELECT X AS id, 2.50 AS amount FROM SYSTEM_RANGE(1, 100)";

  private final PaymentTotal job = new PaymentTotal();
  private final Params params = new Params(Optional.of(3), Optional.of(10));

  @Test
  void theShardsCountEveryPaymentOnce() throws Exception {
    List<Shard.Range> ranges = job.split(params, context());
    List<Reducer.Result<Total>> results = new ArrayList<>();
    for (Shard.Range range : ranges) {
      TestContext shard = context().withShard(results.size(), ranges.size(), range);
      results.add(new Reducer.Result<>(shard.shard(), (Total) shard.run(job, params)));
    }

    TestContext last = context();
    job.reduce(params, results.stream(), last);
    assertEquals(new Total(100, new BigDecimal("250.00")), last.result());
  }

  @Test
  void aShardGoesOnFromItsCheckpoint() throws Exception {
    TestContext context =
        context()
            .withShard(0, 2, new Shard.Range(1, 51))
            .withCheckpoint(new Checkpoint(31, new Total(30, new BigDecimal("1.00"))));

    assertEquals(new Total(50, new BigDecimal("51.00")), context.run(job, params));
    assertEquals(2, context.checkpoints().size());
  }

  @Test
  void aCancelledShardStopsAtItsNextCheckpoint() {
    TestContext context = context().withShard(0, 2, new Shard.Range(1, 51));
    context.cancel();

    assertThrows(InterruptedException.class, () -> context.run(job, params));
    assertEquals(List.of(), context.checkpoints());
    assertEquals(2, context.attempt());
  }

  private static TestContext context() {
    return new TestContext().withSecret("payments-url", DATABASE);
  }
}
