package dev.detent.engine;

import dev.detent.execution.Workers;
import dev.detent.queue.ClusterLock;
import dev.detent.queue.Member;
import java.sql.Connection;
import java.sql.SQLException;
import org.quartz.SchedulerException;
import org.quartz.core.QuartzScheduler;
import org.quartz.core.QuartzSchedulerResources;
import org.quartz.impl.DefaultThreadExecutor;
import org.quartz.impl.StdJobRunShellFactory;
import org.quartz.impl.StdScheduler;
import org.quartz.simpl.SimpleClassLoadHelper;
import org.quartz.spi.ThreadPool;
import org.quartz.utils.ConnectionProvider;
import org.quartz.utils.DBConnectionManager;

/**
 * Puts Quartz's scheduler together by hand. Its factories would list the scheduler and its
 * connections in static registries, which job code can read.
 */
final class QuartzAssembly {
  private QuartzAssembly() {}

  static QuartzScheduler start(
      VisitingJobStore store,
      ClusterLock lock,
      Workers workers,
      Dispatcher dispatcher,
      Member member) {
    String instance = Long.toString(member.nodeId());
    DBConnectionManager.getInstance()
        .addConnectionProvider(ClusterLock.SCHEDULER_NAME, new NoConnections());
    store.setDataSource(ClusterLock.SCHEDULER_NAME);
    store.setInstanceName(ClusterLock.SCHEDULER_NAME);
    store.setInstanceId(instance);
    store.setIsClustered(true);
    store.setLockHandler(lock.semaphore());
    store.setClusterCheckinInterval(Membership.CHECK_IN_INTERVAL.toMillis());
    store.setMakeThreadsDaemons(true);

    StdJobRunShellFactory shells = new StdJobRunShellFactory();
    QuartzSchedulerResources resources = new QuartzSchedulerResources();
    resources.setName(ClusterLock.SCHEDULER_NAME);
    resources.setInstanceId(instance);
    resources.setJobStore(store);
    resources.setJobRunShellFactory(shells);
    resources.setThreadPool(new NeverBlockingThreadPool(workers));
    resources.setThreadExecutor(new DefaultThreadExecutor());
    resources.setMakeSchedulerThreadDaemon(true);
    try {
      QuartzScheduler scheduler =
          new QuartzScheduler(resources, VisitingJobStore.IDLE_WAIT.toMillis(), -1);
      store.initialize(new SimpleClassLoadHelper(), scheduler.getSchedulerSignaler());
      shells.initialize(new StdScheduler(scheduler));
      scheduler.setJobFactory((bundle, unused) -> dispatcher);
      scheduler.start();
      return scheduler;
    } catch (SchedulerException e) {
      throw new IllegalStateException("Quartz did not start", e);
    }
  }

  /**
   * Lets the scheduler's thread go on while all workers are busy: it still settles and fires. The
   * store knows how many are free, and ignores this size.
   */
  private record NeverBlockingThreadPool(Workers workers) implements ThreadPool {
    @Override
    public int blockForAvailableThreads() {
      return 1;
    }

    @Override
    public boolean runInThread(Runnable shell) {
      workers.execute(shell);
      return true;
    }

    @Override
    public int getPoolSize() {
      return 1;
    }

    @Override
    public void shutdown(boolean waitForJobs) {
      workers.close();
    }

    @Override
    public void initialize() {}

    @Override
    public void setInstanceId(String id) {}

    @Override
    public void setInstanceName(String name) {}
  }

  /** Quartz insists on a named data source, but the store brings its own connections. */
  private static final class NoConnections implements ConnectionProvider {
    @Override
    public Connection getConnection() throws SQLException {
      throw new SQLException("Detent's database is not open to Quartz's own statements");
    }

    @Override
    public void initialize() {}

    @Override
    public void shutdown() {}
  }
}
