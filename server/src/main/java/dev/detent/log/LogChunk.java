package dev.detent.log;

/** A piece of one attempt's log. It ends where a write ended, so it holds whole characters. */
public final class LogChunk {
  /** A place in a run's log. */
  public record Position(int attempt, int sequence) {
    public static final Position START = new Position(0, 0);
  }

  private final long runId;
  private final Position position;
  private final byte[] content;

  LogChunk(long runId, Position position, byte[] content) {
    this.runId = runId;
    this.position = position;
    this.content = content;
  }

  long runId() {
    return runId;
  }

  public Position position() {
    return position;
  }

  public byte[] content() {
    return content;
  }
}
