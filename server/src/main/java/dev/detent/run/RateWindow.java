package dev.detent.run;

import dev.detent.job.Limits;
import java.util.ArrayList;
import java.util.List;

/**
 * A job's latest starts. Those within a hundredth of the period count as one entry, at the time of
 * the last of them: the list stays short, and errs only towards waiting.
 */
record RateWindow(List<Entry> entries) {
  static final RateWindow EMPTY = new RateWindow(List.of());
  private static final int PARTS = 100;

  record Entry(long at, long starts) {}

  Gate gate(long id, Limits.Rate rate, long now) {
    long room = rate.starts();
    for (int index = entries.size() - 1; index >= 0; index--) {
      Entry entry = entries.get(index);
      long expiry = entry.at + rate.per().toMillis();
      room -= expiry > now ? entry.starts : 0;
      if (room <= 0) {
        return new Gate(id, 0, Reason.RATE, expiry);
      }
    }
    return Gate.of(id, (int) room, Reason.RATE);
  }

  RateWindow withStart(Limits.Rate rate, long now) {
    long period = rate.per().toMillis();
    long part = Math.max(1, period / PARTS);
    List<Entry> next = new ArrayList<>(entries.size() + 1);
    long starts = 1;
    for (Entry entry : entries) {
      // An entry can lie ahead, after the database's clock was set back.
      if (entry.at / part >= now / part) {
        starts += entry.starts;
      } else if (entry.at + period > now) {
        next.add(entry);
      }
    }
    next.add(new Entry(now, starts));
    return new RateWindow(next);
  }
}
