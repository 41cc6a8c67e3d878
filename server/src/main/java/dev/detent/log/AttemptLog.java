package dev.detent.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.secret.MaskFilter;
import dev.detent.secret.SecretMask;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The log of one attempt under way. Its head is stored as it grows; past the limit only the tail is
 * kept, and stored at the end. Secrets are masked before any of it is cut or stored.
 */
public final class AttemptLog {
  static final int HEAD_BYTES = 15 * 1024 * 1024;
  static final int TAIL_BYTES = 256 * 1024;

  /** A job that writes faster than the database stores waits here, so the heap does not fill. */
  private static final int UNSTORED_BYTES = 512 * 1024;

  private static final int CHUNK_BYTES = 64 * 1024;

  private final LogWriter writer;
  private final long runId;
  private final int attempt;
  private final MaskFilter filter;
  private final ByteArrayOutputStream open = new ByteArrayOutputStream(0);
  private final List<LogChunk> sealed = new ArrayList<>();
  private long written;
  private int unstored;
  private int sequence;
  private boolean closed;

  AttemptLog(LogWriter writer, long runId, int attempt, SecretMask mask) {
    this.writer = writer;
    this.runId = runId;
    this.attempt = attempt;
    this.filter = new MaskFilter(mask);
  }

  public synchronized void append(byte[] bytes, int offset, int length) {
    while (unstored > UNSTORED_BYTES && !closed) {
      writer.hurry();
      try {
        wait();
      } catch (InterruptedException e) {
        // The job is being stopped, and must get to see that.
        Thread.currentThread().interrupt();
        break;
      }
    }
    if (closed) {
      return;
    }
    if (filter.isNeeded()) {
      keep(filter.next(bytes, offset, length));
    } else {
      keep(bytes, offset, length);
    }
  }

  private void keep(byte[] bytes) {
    keep(bytes, 0, bytes.length);
  }

  private void keep(byte[] bytes, int offset, int length) {
    if (length == 0) {
      return;
    }
    if (written == 0) {
      writer.watch(this);
      if (attempt > 1) {
        open.writeBytes(("--- attempt " + attempt + " ---\n").getBytes(UTF_8));
      }
    }
    int head = (int) Math.max(0, Math.min(length, HEAD_BYTES - written));
    if (head > 0) {
      open.write(bytes, offset, head);
      written += head;
      if (open.size() >= CHUNK_BYTES || written == HEAD_BYTES) {
        seal();
      }
    }
    if (head < length) {
      appendToTail(bytes, offset + head, length - head);
    }
  }

  /** Returns once the whole log is stored, however long the database takes to come back. */
  public synchronized void close() {
    closed = true;
    if (filter.isNeeded()) {
      keep(filter.finish());
    }
    if (written == 0) {
      return;
    }
    if (written > HEAD_BYTES) {
      byte[] tail = takeTail();
      long leftOut = written - HEAD_BYTES - tail.length;
      if (leftOut > 0) {
        open.writeBytes(("\n--- " + leftOut + " bytes left out ---\n").getBytes(UTF_8));
      }
      open.writeBytes(tail);
    }
    seal();
    notifyAll();
    writer.hurry();
    while (!sealed.isEmpty()) {
      try {
        wait();
      } catch (InterruptedException e) {
        // Meant for the job, which has ended.
      }
    }
    writer.forget(this);
  }

  /** The same chunks come again until they are reported as stored. */
  synchronized List<LogChunk> unstoredChunks() {
    if (written <= HEAD_BYTES) {
      seal();
    }
    return List.copyOf(sealed);
  }

  synchronized void stored(int chunks) {
    List<LogChunk> done = sealed.subList(0, chunks);
    done.forEach(chunk -> unstored -= chunk.content().length);
    done.clear();
    notifyAll();
  }

  private void appendToTail(byte[] bytes, int offset, int length) {
    int kept = Math.min(length, TAIL_BYTES);
    open.write(bytes, offset + length - kept, kept);
    written += length;
    if (open.size() > 2 * TAIL_BYTES) {
      open.writeBytes(takeTail());
    }
  }

  private byte[] takeTail() {
    byte[] all = open.toByteArray();
    open.reset();
    return Arrays.copyOfRange(all, Math.max(0, all.length - TAIL_BYTES), all.length);
  }

  private void seal() {
    if (open.size() > 0) {
      sealed.add(
          new LogChunk(runId, new LogChunk.Position(attempt, sequence++), open.toByteArray()));
      unstored += open.size();
      open.reset();
    }
  }
}
