package dev.detent.sql;

import java.sql.Connection;
import java.util.Map;
import liquibase.Liquibase;
import liquibase.Scope;
import liquibase.UpdateSummaryOutputEnum;
import liquibase.database.jvm.JdbcConnection;
import liquibase.lockservice.LockServiceFactory;
import liquibase.resource.ClassLoaderResourceAccessor;
import liquibase.ui.LoggerUIService;

/** Brings the schema up to date, also when nodes start together or one died half way. */
final class Migrations {
  private static final String CHANGELOG = "dev/detent/db/changelog.xml";

  private Migrations() {}

  /** Synchronized because Liquibase keeps its state in statics. */
  static synchronized void apply(Connection connection, Dialect dialect) throws Exception {
    dialect.awaitTurnToMigrate(connection);
    Map<String, Object> quietAndOffline =
        Map.of(Scope.Attr.ui.name(), new LoggerUIService(), "liquibase.analytics.enabled", false);
    Scope.child(
        quietAndOffline,
        () -> {
          Liquibase liquibase =
              new Liquibase(
                  CHANGELOG,
                  new ClassLoaderResourceAccessor(Migrations.class.getClassLoader()),
                  new JdbcConnection(connection));
          liquibase.setShowSummaryOutput(UpdateSummaryOutputEnum.LOG);
          // It is our turn, so whoever holds Liquibase's own lock is dead.
          LockServiceFactory.getInstance()
              .getLockService(liquibase.getDatabase())
              .forceReleaseLock();
          liquibase.update();
        });
  }
}
