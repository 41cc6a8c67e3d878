package dev.detent.http;

import dev.detent.json.Words;
import dev.detent.run.RunDetail;
import dev.detent.run.RunFilter;
import dev.detent.run.RunIds;
import dev.detent.run.RunQueries;
import dev.detent.run.RunState;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Listing and reading runs. */
final class RunRoutes {
  private final RunQueries queries;
  private final Waiting waiting;

  RunRoutes(RunQueries queries, Waiting waiting) {
    this.queries = queries;
    this.waiting = waiting;
  }

  void register(Routes routes) {
    routes.get("/api/v1/runs", this::list);
    routes.get("/api/v1/runs/{id}", this::get);
  }

  private void list(Call call) {
    RunFilter filter =
        new RunFilter(
            call.namespace(),
            call.query("job").orElse(null),
            call.query("state")
                .map(word -> Words.parse("state", word, RunState.class))
                .orElse(null),
            call.query("node").orElse(null),
            call.instantQuery("from").orElse(null),
            call.instantQuery("to").orElse(null));
    call.answer(
        queries.list(filter, call.cursor(RunIds::parse).orElse(Long.MAX_VALUE), call.limit()));
  }

  private void get(Call call) {
    Optional<Duration> wait = call.waitLimit();
    long id = call.runId();
    RunDetail run = queries.get(call.namespace(), id);
    if (wait.isEmpty() || run.summary().state().isFinished()) {
      call.answer(run);
    } else {
      waiting.thenAnswer(
          call,
          List.of(id),
          wait.get(),
          finished -> call.answer(queries.get(call.namespace(), id)));
    }
  }
}
