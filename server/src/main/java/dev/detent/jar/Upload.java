package dev.detent.jar;

import dev.detent.json.Json;
import java.io.IOException;

/** A JAR that has arrived on this node and is sound, but is no version yet. */
public final class Upload {
  private final IncomingJar incoming;
  private final JarChunks chunks;
  private final JarContents contents;
  private final String sha256;

  Upload(IncomingJar incoming, JarChunks chunks) throws IOException {
    this.incoming = incoming;
    this.chunks = chunks;
    // Read back at once, so that nothing is stored which could not be read later.
    this.contents = JarContents.parse(Json.text(JarInspection.inspect(incoming.file())));
    this.sha256 = incoming.sha256();
  }

  public JarContents contents() {
    return contents;
  }

  /** Puts its bytes in the database, which must come before {@link JarChanges#add}. */
  public void store() throws IOException {
    chunks.store(sha256, incoming.file());
  }

  String sha256() {
    return sha256;
  }

  long size() {
    return incoming.size();
  }
}
