package dev.detent.benchmark;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TallyTest {
  @Test
  void aRepeatOnAnotherNodeDoesNotMakeUpForAMiss(@TempDir Path folder) throws IOException {
    Tally one = Tally.create(folder.resolve("one"), 3);
    Tally other = Tally.create(folder.resolve("other"), 3);
    one.add(0);
    one.add(1);
    other.add(1);

    Tally.verifyOnce(List.of(one, other), 1);
    assertThatThrownBy(() -> Tally.verifyOnce(List.of(one, other), 3))
        .hasMessage("Of 3 runs, 1 never ran and 1 ran more than once");
  }
}
