package dev.detent.jar;

import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;

/**
 * {@code DriverManager} lets only a driver's own class loader remove it. So a JAR's loader defines
 * a copy of this class, which must therefore use nothing but the JDK.
 */
public final class DriverRelease {
  private DriverRelease() {}

  public static void deregisterAll() throws SQLException {
    for (Driver driver : DriverManager.drivers().toList()) {
      DriverManager.deregisterDriver(driver);
    }
  }
}
