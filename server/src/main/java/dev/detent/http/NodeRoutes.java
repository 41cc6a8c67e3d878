package dev.detent.http;

import dev.detent.cluster.Nodes;
import dev.detent.engine.Engine;
import dev.detent.problem.Problem;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.Optional;

/** The cluster's nodes, and this node's probes and metrics. */
final class NodeRoutes {
  private final Engine engine;
  private final Nodes nodes;
  private final PrometheusMeterRegistry metrics;

  NodeRoutes(Engine engine, Nodes nodes, PrometheusMeterRegistry metrics) {
    this.engine = engine;
    this.nodes = nodes;
    this.metrics = metrics;
  }

  void register(Routes routes) {
    routes.get(
        "/healthz",
        call ->
            probe(
                call,
                engine.isAlive() ? Optional.empty() : Optional.of("The scheduler has stopped")));
    routes.get("/readyz", call -> probe(call, engine.whyNotReady()));
    routes.get(
        "/metrics",
        call ->
            call.context()
                .contentType("text/plain; version=0.0.4; charset=utf-8")
                .result(metrics.scrape()));
    routes.get(
        "/api/v1/nodes",
        call -> call.answer(nodes.list(call.cursor(Nodes::parseId).orElse(0L), call.limit())));
  }

  private static void probe(Call call, Optional<String> fault) {
    if (fault.isPresent()) {
      throw Problem.unavailable(fault.get(), null);
    }
    call.context().result("ok\n");
  }
}
