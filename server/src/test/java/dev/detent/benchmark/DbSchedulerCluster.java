package dev.detent.benchmark;

import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.SchedulerClient;
import com.github.kagkarlsson.scheduler.SchedulerName;
import com.github.kagkarlsson.scheduler.jdbc.MySQL8JdbcCustomization;
import com.github.kagkarlsson.scheduler.task.TaskInstance;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import com.zaxxer.hikari.HikariDataSource;
import dev.detent.testing.TestDatabase;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** db-scheduler at its fastest on MySQL: it claims many runs at once with SKIP LOCKED. */
final class DbSchedulerCluster implements Cluster {
  private static final String TASK = "count";
  private static final Duration POLLING_INTERVAL = Duration.ofMillis(50);

  // It departs from the documented table twice, both in db-scheduler's favour: the collation is
  // binary, as Detent's is, and there is no index for priorities, which are off.
  private static final String TABLE =
      """
      CREATE TABLE scheduled_tasks (
        task_name VARCHAR(100) NOT NULL,
        task_instance VARCHAR(100) NOT NULL,
        version BIGINT NOT NULL,
        execution_time TIMESTAMP(6) NOT NULL,
        priority SMALLINT,
        picked BOOLEAN NOT NULL,
        picked_by VARCHAR(50),
        last_heartbeat TIMESTAMP(6) NULL,
        last_success TIMESTAMP(6) NULL,
        last_failure TIMESTAMP(6) NULL,
        consecutive_failures INT,
        task_data BLOB,
        PRIMARY KEY (task_name, task_instance),
        KEY by_execution_time (execution_time),
        KEY by_heartbeat (last_heartbeat)
      ) COLLATE utf8mb4_0900_bin""";

  private final Options options;
  private final PeerNodes nodes;
  private final HikariDataSource pool;
  private final SchedulerClient client;

  DbSchedulerCluster(TestDatabase database, List<NodeFolder> folders, Options options)
      throws IOException {
    this.options = options;
    database.jdbi().useHandle(handle -> handle.execute(TABLE));
    String url = PeerNodes.url(database, options);
    nodes =
        new PeerNodes(
            url,
            folders,
            options,
            DbSchedulerCluster.class,
            Integer.toString(options.dbSchedulerThreads),
            Double.toString(options.dbSchedulerLower),
            Double.toString(options.dbSchedulerUpper));
    pool = PeerNodes.pool(url, 1, true);
    client =
        SchedulerClient.Builder.create(pool)
            .jdbcCustomization(new MySQL8JdbcCustomization(true))
            .build();
  }

  /** One node. The arguments are its threads, and the lower and upper fraction. */
  public static void main(String[] arguments) throws IOException {
    int threads = Integer.parseInt(arguments[0]);
    Tally tally = Tally.ofThisNode();
    Scheduler.create(
            PeerNodes.pool(PeerNodes.urlOfThisNode(), threads, true),
            Tasks.oneTime(TASK).execute((run, context) -> tally.add(Integer.parseInt(run.getId()))))
        .schedulerName(new SchedulerName.Fixed("node-" + ProcessHandle.current().pid()))
        .threads(threads)
        .pollUsingLockAndFetch(Double.parseDouble(arguments[1]), Double.parseDouble(arguments[2]))
        .pollingInterval(POLLING_INTERVAL)
        .alwaysPersistTimestampInUTC()
        .build()
        .start();
    PeerNodes.serve();
  }

  @Override
  public String settings() {
    return "%d threads a node, pollUsingLockAndFetch(%s, %s) every %d ms"
        .formatted(
            options.dbSchedulerThreads,
            options.dbSchedulerLower,
            options.dbSchedulerUpper,
            POLLING_INTERVAL.toMillis());
  }

  @Override
  public void submit(List<Integer> numbers, Instant due) {
    client.scheduleBatch(
        numbers.stream()
            .<TaskInstance<?>>map(number -> new TaskInstance<Void>(TASK, PeerNodes.runName(number)))
            .toList(),
        due);
  }

  @Override
  public String unfinishedQuery() {
    return """
        SELECT 1 FROM scheduled_tasks FORCE INDEX (PRIMARY)
        ORDER BY task_name DESC, task_instance DESC LIMIT 1""";
  }

  @Override
  public boolean allAlive() {
    return nodes.allAlive();
  }

  @Override
  public void close() {
    pool.close();
    nodes.close();
  }
}
