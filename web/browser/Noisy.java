import org.quartz.Job;
import org.quartz.JobExecutionContext;

/** Logs 100,000 lines that hold markup, then fails. */
public class Noisy implements Job {
  @Override
  public void execute(JobExecutionContext context) {
    for (int line = 1; line <= 100_000; line++) {
      System.out.println("<b>row " + line + "</b>");
    }
    throw new IllegalStateException("The <i>ledger</i> does not balance");
  }
}
