package dev.detent.control;

import dev.detent.cluster.PoolSize;
import dev.detent.cluster.Pools;
import dev.detent.queue.Editor;
import java.util.List;

/** Sizes pools for the whole cluster. Every node follows at its next look for work. */
public final class PoolEdits {
  private final Editor editor;

  public PoolEdits(Editor editor) {
    this.editor = editor;
  }

  public List<Pools.Pool> list() {
    return editor.read(Pools::list);
  }

  public void resize(String name, PoolSize size) {
    editor.run(work -> Pools.resize(work.handle(), name, size));
  }

  public void forgetSize(String name) {
    editor.run(work -> Pools.forgetSize(work.handle(), name));
  }
}
