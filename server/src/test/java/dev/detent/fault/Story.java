package dev.detent.fault;

import java.util.List;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.function.Executable;

/** Scenarios that follow one another on one cluster, since starting a cluster takes longest. */
interface Story {
  /** Each leaves the cluster whole for the next. */
  List<Named<Executable>> scenarios();

  /** Starts the cluster. */
  interface Opening {
    Story on(Testbed bed) throws Exception;
  }
}
