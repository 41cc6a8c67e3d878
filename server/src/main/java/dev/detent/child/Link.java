package dev.detent.child;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import dev.detent.json.Json;
import dev.detent.loop.Threads;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/**
 * The socket between a node and its child JVM. The child's output takes another way, its pipe,
 * where native code and the JVM itself write too.
 */
final class Link implements AutoCloseable {
  static final Duration PING_INTERVAL = Duration.ofMillis(500);

  /** After a frozen node's lease has run out, and before the others may take its runs. */
  static final Duration LONGEST_SILENCE = Duration.ofSeconds(8);

  static final ObjectMapper MAPPER =
      Json.newMapper()
          .registerModule(new Jdk8Module())
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

  private static final int HEADER_BYTES = 3 * Integer.BYTES;

  /** The node answers each message of the child, under the same id. */
  enum Kind {
    /** The node's first message: a {@link Launch}. */
    LAUNCH,
    PING,
    STOP,
    ANSWER,
    /** These three answer a call that threw, with its message. */
    REFUSAL,
    BUSINESS_FAILURE,
    INTERRUPTION,
    /** A method of the attempt's context: its name, then its arguments. */
    CALL,
    RESULT,
    FAILURE
  }

  /** Its body is JSON. */
  record Message(Kind kind, int id, String body) {
    <T> T as(Class<T> type) throws JsonProcessingException {
      return MAPPER.readValue(body, type);
    }
  }

  private final SocketChannel socket;

  /** Senders get interrupted, which would close the socket, and must not wait for a frozen peer. */
  private final ExecutorService writer = Executors.newSingleThreadExecutor(Threads.named("link"));

  Link(SocketChannel socket) {
    this.socket = socket;
  }

  @SuppressWarnings("EnumOrdinal") // Both ends run the same build.
  void send(Kind kind, int id, @Nullable Object value) {
    byte[] body;
    try {
      body = MAPPER.writeValueAsBytes(value);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
    ByteBuffer frame = ByteBuffer.allocate(HEADER_BYTES + body.length);
    frame.putInt(kind.ordinal()).putInt(id).putInt(body.length).put(body).flip();
    writer.execute(() -> write(frame));
  }

  /** For one thread. It throws once the other end is gone. */
  @SuppressWarnings("EnumOrdinal")
  Message receive() throws IOException {
    ByteBuffer header = read(HEADER_BYTES);
    return new Message(
        Kind.values()[header.getInt()],
        header.getInt(),
        UTF_8.decode(read(header.getInt())).toString());
  }

  @Override
  public void close() throws IOException {
    writer.shutdown();
    socket.close();
  }

  private ByteBuffer read(int length) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(length);
    while (bytes.hasRemaining()) {
      if (socket.read(bytes) < 0) {
        throw new EOFException();
      }
    }
    return bytes.flip();
  }

  private void write(ByteBuffer frame) {
    try {
      while (frame.hasRemaining()) {
        socket.write(frame);
      }
    } catch (IOException e) {
      // The other end is gone, which the thread that receives will see.
    }
  }
}
