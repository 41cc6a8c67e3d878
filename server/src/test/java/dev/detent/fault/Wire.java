package dev.detent.fault;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.detent.loop.Threads;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** One node's way to MySQL: a proxy on loopback that reads the statements, and can be broken. */
final class Wire implements AutoCloseable {
  private static final Executor THREADS = Executors.newCachedThreadPool(Threads.named("wire"));
  private static final Pattern COMMIT = Pattern.compile("(?i)\\bcommit$");
  private static final Pattern ROLLBACK = Pattern.compile("(?i)\\brollback$");
  private static final int HEADER_BYTES = 4;
  private static final int READ_OF_A_STATEMENT = 200;

  /** Acts once, when MySQL has answered the last of these statements of one transaction. */
  private record Trap(
      List<Pattern> statements, Consumer<Link> action, CompletableFuture<Integer> sprung) {}

  private final ServerSocket listener = new ServerSocket(0, 100, InetAddress.getLoopbackAddress());
  private final int databasePort;
  private final Set<Link> links = ConcurrentHashMap.newKeySet();
  private final AtomicReference<Trap> armed = new AtomicReference<>();
  private volatile boolean refusing;
  private volatile CompletableFuture<Void> flowing = CompletableFuture.completedFuture(null);

  Wire(int databasePort) throws IOException {
    this.databasePort = databasePort;
    THREADS.execute(this::accept);
  }

  int port() {
    return listener.getLocalPort();
  }

  /** Ends every connection, and each new one, until it is mended. */
  void cut() {
    refusing = true;
    links.forEach(Link::close);
  }

  /** Neither side hears anything, not even a close. As with TCP, it all arrives once mended. */
  void blackHole() {
    flowing = new CompletableFuture<>();
  }

  void mend() {
    refusing = false;
    flowing.complete(null);
  }

  /** The next transaction with this statement commits, and its connection ends with no answer. */
  CompletableFuture<Integer> loseCommitAnswer(String statement) {
    return arm(Link::close, Pattern.compile(statement), COMMIT);
  }

  /**
   * Acts when MySQL has run the statement and the node does not know yet. Gives the port by which
   * MySQL knows that connection.
   */
  CompletableFuture<Integer> beforeAnswerTo(String statement, Runnable action) {
    return arm(link -> action.run(), Pattern.compile(statement));
  }

  void disarm() {
    armed.set(null);
  }

  @Override
  public void close() {
    closeQuietly(listener);
    cut();
    flowing.complete(null);
  }

  private CompletableFuture<Integer> arm(Consumer<Link> action, Pattern... statements) {
    Trap trap = new Trap(List.of(statements), action, new CompletableFuture<>());
    armed.set(trap);
    return trap.sprung;
  }

  private void accept() {
    while (!listener.isClosed()) {
      try {
        Link link = new Link(listener.accept());
        THREADS.execute(() -> link.pump(link::carryStatements));
      } catch (IOException e) {
        // The listener was closed.
      }
    }
  }

  private static void closeQuietly(Closeable socket) {
    try {
      socket.close();
    } catch (IOException e) {
      // It is of no use either way.
    }
  }

  private interface Pump {
    void run() throws IOException;
  }

  /** One connection. */
  private final class Link {
    private final Socket node;
    private final Socket database = new Socket();
    private Trap followed;
    private int matched;
    private volatile Trap awaitingAnswer;

    Link(Socket node) {
      this.node = node;
      links.add(this);
    }

    void pump(Pump pump) {
      try {
        pump.run();
      } catch (IOException e) {
        // One side has gone, which the other is about to hear.
      } finally {
        flowing.join();
        close();
      }
    }

    void carryStatements() throws IOException {
      flowing.join();
      if (refusing) {
        return;
      }
      database.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), databasePort));
      database.setTcpNoDelay(true);
      node.setTcpNoDelay(true);
      THREADS.execute(() -> pump(this::carryAnswers));
      DataInputStream in = new DataInputStream(new BufferedInputStream(node.getInputStream()));
      while (true) {
        // Three bytes of length, lowest first, and a sequence number.
        int header = in.readInt();
        int length = Integer.reverseBytes(header) & 0xffffff;
        byte[] packet = ByteBuffer.allocate(HEADER_BYTES + length).putInt(header).array();
        in.readFully(packet, HEADER_BYTES, length);
        flowing.join();
        follow(new String(packet, HEADER_BYTES, Math.min(length, READ_OF_A_STATEMENT), ISO_8859_1));
        database.getOutputStream().write(packet);
      }
    }

    private void follow(String statement) {
      Trap trap = armed.get();
      if (trap == null) {
        return;
      }
      if (!trap.equals(followed)) {
        followed = trap;
        matched = 0;
      }
      if (trap.statements.get(matched).matcher(statement).find()) {
        matched = (matched + 1) % trap.statements.size();
        if (matched == 0) {
          awaitingAnswer = trap;
        }
      } else if (COMMIT.matcher(statement).find() || ROLLBACK.matcher(statement).find()) {
        matched = 0;
      }
    }

    private void carryAnswers() throws IOException {
      byte[] buffer = new byte[16 * 1024];
      for (int count; (count = database.getInputStream().read(buffer)) > 0; ) {
        flowing.join();
        Trap trap = awaitingAnswer;
        if (trap != null) {
          awaitingAnswer = null;
          boolean isError = buffer[HEADER_BYTES] == (byte) 0xff;
          if (!isError && armed.compareAndSet(trap, null)) {
            int port = database.getLocalPort();
            trap.action.accept(this);
            trap.sprung.complete(port);
          }
        }
        node.getOutputStream().write(buffer, 0, count);
      }
    }

    void close() {
      closeQuietly(node);
      closeQuietly(database);
      links.remove(this);
    }
  }
}
