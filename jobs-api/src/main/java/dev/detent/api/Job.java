package dev.detent.api;

/**
 * Work that Detent runs. The class must be public and have a public constructor without arguments,
 * unless the JAR's {@link Lifecycle} hands it out. Each attempt gets a new instance, and static
 * state lasts between runs on one node.
 *
 * <pre>{@code
 * public class SalesReport implements Job<SalesReport.Params> {
 *   public record Params(String currency, Optional<LocalDate> day) {}
 *
 *   public void run(Params params, JobContext context) {
 *     context.logger().log(Level.INFO, "Adding up sales in " + params.currency());
 *     context.setResult(42);
 *   }
 * }
 * }</pre>
 *
 * @param <P> the record that the run's params fill, or {@link NoParams}. A component is required
 *     unless it is an {@link java.util.Optional}. A missing key, an unknown key or a value of the
 *     wrong type is refused by trigger-now, and fails any other run before the job is constructed.
 */
public interface Job<P extends Record> {
  /**
   * Runs one attempt. Returning is success.
   *
   * @throws Exception to fail the attempt; a {@link JobFailure} also says what kind of failure it
   *     is
   */
  void run(P params, JobContext context) throws Exception;
}
