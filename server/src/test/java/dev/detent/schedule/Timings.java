package dev.detent.schedule;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.detent.json.Fields;
import dev.detent.json.Json;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** Short ways to read a timing and to list its times. */
final class Timings {
  private Timings() {}

  /** The dialect and the zone may be null. */
  static Timing cron(String cron, String dialect, String zone) {
    return read(Json.object().put("cron", cron).put("dialect", dialect).put("zone", zone));
  }

  /** JSON with single quotes. */
  static Timing read(String trigger) {
    return read((ObjectNode) Json.parse(trigger.replace('\'', '"')));
  }

  static Timing read(ObjectNode trigger) {
    ObjectNode job = Json.object();
    job.putArray("triggers").add(trigger);
    return Timing.read(Fields.of(job).objects("triggers", 1).get(0));
  }

  static ObjectNode written(Timing timing) {
    ObjectNode trigger = Json.object();
    timing.writeTo(trigger);
    return trigger;
  }

  static List<Instant> times(Timing timing, Instant after, int most) {
    return times(timing, after).limit(most).toList();
  }

  static Stream<Instant> times(Timing timing, Instant after) {
    return timing.timetable(null).after(after, after);
  }
}
