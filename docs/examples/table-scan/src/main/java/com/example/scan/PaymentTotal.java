package com.example.scan;

import dev.detent.api.Job;
import dev.detent.api.JobContext;
import dev.detent.api.Reducer;
import dev.detent.api.Shard;
import dev.detent.api.Splitter;
import dev.detent.api.SuggestedJob;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Adds up the table {@code payment (id, amount)} of the database whose JDBC URL is in the secret
 * {@code payments-url}. Each shard scans a range of ids, and after a crash goes on from its last
 * page.
 */
@SuggestedJob(
    name = "payment-total",
    with = "{\"shards\": {\"split\": true}, \"retry\": {\"attempts\": 3}}")
public class PaymentTotal
    implements Job<PaymentTotal.Params>,
        Splitter<PaymentTotal.Params>,
        Reducer<PaymentTotal.Params, PaymentTotal.Total> {
  public record Params(Optional<Integer> shards, Optional<Integer> pageSize) {
    public Params {
      if (shards.orElse(1) < 1 || pageSize.orElse(1) < 1) {
        throw new IllegalArgumentException("shards and pageSize take 1 or more");
      }
    }
  }

  public record Total(long payments, BigDecimal amount) {
    static final Total NONE = new Total(0, BigDecimal.ZERO);

    Total plus(Total other) {
      return new Total(payments + other.payments, amount.add(other.amount));
    }
  }

  /** The total is saved with the place, so no payment counts twice. */
  public record Checkpoint(long nextId, Total total) {}

  /** The bounds are read once, so that the ranges fit together while the table grows. */
  @Override
  public List<Shard.Range> split(Params params, JobContext context) throws SQLException {
    try (Connection database = connect(context);
        Statement query = database.createStatement();
        ResultSet bounds = query.executeQuery("SELECT MIN(id), MAX(id) + 1 FROM payment")) {
      bounds.next();
      long from = bounds.getLong(1);
      long to = bounds.getLong(2);
      int count = params.shards().orElse(8);
      return IntStream.range(0, count)
          .mapToObj(index -> new Shard(index, count, Optional.empty()).partOf(from, to))
          .toList();
    }
  }

  @Override
  public void run(Params params, JobContext context) throws SQLException, InterruptedException {
    Shard.Range range = context.shardItem(Shard.Range.class);
    Checkpoint place =
        context.checkpoint(Checkpoint.class).orElse(new Checkpoint(range.from(), Total.NONE));
    try (Connection database = connect(context)) {
      while (place.nextId() < range.to()) {
        place = addPage(database, place, range.to(), params.pageSize().orElse(1_000));
        context.saveCheckpoint(place);
        context.progress(place.nextId() - range.from(), range.to() - range.from());
      }
    }
    context.setResult(place.total());
  }

  @Override
  public void reduce(Params params, Stream<Result<Total>> results, JobContext context) {
    context.setResult(results.map(Result::value).reduce(Total.NONE, Total::plus));
  }

  private static Checkpoint addPage(Connection database, Checkpoint place, long end, int size)
      throws SQLException {
    String sql = "SELECT id, amount FROM payment WHERE id >= ? AND id < ? ORDER BY id LIMIT ?";
    try (PreparedStatement query = database.prepareStatement(sql)) {
      query.setLong(1, place.nextId());
      query.setLong(2, end);
      query.setInt(3, size);
      long nextId = end;
      Total total = place.total();
      try (ResultSet page = query.executeQuery()) {
        while (page.next()) {
          nextId = page.getLong(1) + 1;
          total = total.plus(new Total(1, page.getBigDecimal(2)));
        }
      }
      return new Checkpoint(nextId, total);
    }
  }

  private static Connection connect(JobContext context) throws SQLException {
    return DriverManager.getConnection(context.secret("payments-url"));
  }
}
